// Stands where Tauri's own script would, and carries the same two commands to `uttt pipe`.
(() => {
  const socket = new WebSocket(`ws://${location.host}/pipe`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  class Channel {
    constructor(onmessage) {
      this.onmessage = onmessage;
    }
  }
  const commands = {
    subscribe: ({ events }) => (socket.onmessage = (message) => events.onmessage(message.data)),
    request: ({ json }) => socket.send(json),
  };
  const invoke = (command, values) => opened.then(() => void commands[command](values));
  window.__TAURI__ = { core: { Channel, invoke } };
  // A page kept in the back-forward cache would hold on to the core.
  addEventListener("pagehide", () => socket.close());
  window.violations = [];
  addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
  addEventListener("error", (event) => violations.push(event.message));
})();
