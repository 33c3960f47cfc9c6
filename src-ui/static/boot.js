// Plain syntax on purpose: this has to run in the web views that cannot run the game.
import("/uttt-ui.js")
  .then(function (ui) {
    return ui.default({ module_or_path: "/uttt-ui_bg.wasm" });
  })
  .catch(function (error) {
    console.error(error);
    document.getElementById("unsupported").hidden = false;
  });
