// The core's worker. Requests wait, in order, until it has loaded.
const module_or_path = fetch("./uttt_web_bg.wasm");
const app = import("./uttt_web.js").then(async (core) => {
  await core.default({ module_or_path });
  return core.App.start();
});
app.catch(() => postMessage(JSON.stringify({ type: "unavailable", problem: { code: "partMissing" } })));
onmessage = ({ data }) => app.then((started) => started.request(data));

let link;
const loadLink = () => (link ??= import("./uttt_web_link.js").then(async (part) => (await part.default(), part.Link)));
self.startLink = async (...values) => (await loadLink()).start(...values);
// A page from a friend's phone is going to need it.
if (!isSecureContext) loadLink();
