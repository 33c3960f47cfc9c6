// A worker for long work. It answers each task with text, or with null if it cannot.
import load, { Jobs } from "./uttt_web_jobs.js";

const jobs = load().then(() => new Jobs(crypto.getRandomValues(new Uint32Array(1))[0]));
const tell = (...news) => postMessage(news);
onmessage = ({ data: [task, json] }) =>
  jobs
    .then((loaded) => loaded[task](json, tell))
    .catch(() => null)
    .then((answer) => postMessage(answer));
