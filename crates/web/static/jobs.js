// A worker for long work. It answers each task with text, or with null if it cannot.
import load, { Jobs } from "./uttt_web_jobs.js";

const jobs = load().then(() => new Jobs(crypto.getRandomValues(new Uint32Array(1))[0]));
const tellProgress = (done, total) => postMessage([done, total]);
onmessage = ({ data: [task, json] }) =>
  jobs
    .then((loaded) => loaded[task](json, tellProgress))
    .catch(() => null)
    .then((answer) => postMessage(answer));
