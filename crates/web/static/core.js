// The core's worker. Requests wait, in order, until it has loaded.
const module_or_path = fetch("./uttt_web_bg.wasm");
const app = import("./uttt_web.js").then(async (core) => {
  await core.default({ module_or_path });
  return core.CoreWorker.start();
});
app.catch(() => postMessage(JSON.stringify({ type: "unavailable", problem: { code: "partMissing" } })));
onmessage = ({ data }) => app.then((started) => started.request(data));

// shell.js says so through this worker's name.
self.isServedByPhone = () => self.name == "served-by-phone";

let link;
const loadLink = () => (link ??= import("./uttt_web_link.js").then(async (part) => (await part.default(), part)));
self.startLink = async (...values) => (await loadLink()).PhoneDialler.start(...values);
// A page from a friend's phone is going to need it.
if (self.isServedByPhone()) loadLink();
