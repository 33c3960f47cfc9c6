// Plain syntax on purpose: this has to run in the web views that cannot run the game.
(function () {
  var folder = new URL(".", document.currentScript.src).href;
  var wasm = fetch(folder + "uttt_ui_bg.wasm");
  window.loadCodeReader = function () {
    return import(folder + "uttt_web_scan.js").then(function (reader) {
      return reader.default().then(function () {
        return reader;
      });
    });
  };
  import(folder + "uttt_ui.js")
    .then(function (ui) {
      if (!window.__TAURI__ && !window.browserShell) throw new Error("there is no shell");
      return ui.default({ module_or_path: wasm }).then(function () {
        return ui.run(folder);
      });
    })
    .catch(function (error) {
      console.error(error);
      document.getElementById("unsupported").className = "shown";
      var firstPaint = document.getElementById("first-paint");
      if (firstPaint) firstPaint.remove();
    });
})();
