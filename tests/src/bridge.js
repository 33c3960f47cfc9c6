// Stands where Tauri's own script would, and carries the same commands to `uttt pipe`.
(() => {
  const socket = new WebSocket(`ws://${location.host}/pipe`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  class Channel {
    constructor(onmessage) {
      this.onmessage = onmessage;
    }
  }
  const commands = {
    subscribe: ({ events }) => {
      // A test can hold the core's events back, as a slow phone would, to act before they arrive.
      let held = null;
      socket.onmessage = (message) => (held ? held.push(message.data) : events.onmessage(message.data));
      window.holdEvents = () => (held = []);
      window.heldEvents = () => held.map((json) => JSON.parse(json).type);
      window.releaseEvents = () => {
        const late = held;
        held = null;
        late.forEach((json) => events.onmessage(json));
      };
      window.fromShell = (event) => events.onmessage(JSON.stringify(event));
    },
    request: ({ json }) => (requests.push(JSON.parse(json)), socket.send(json)),
    // There is no Android here, so calls to it are only noted, and answered as the test has set.
    ask_phone: ({ json }) => (phoneCalls.push(JSON.parse(json)), window.phoneAnswer),
  };
  const invoke = (command, values) => opened.then(() => commands[command](values));
  window.__TAURI__ = { core: { Channel, invoke } };
  // A page kept in the back-forward cache would hold on to the core.
  addEventListener("pagehide", () => socket.close());
  window.requests = [];
  window.phoneCalls = [];
})();
