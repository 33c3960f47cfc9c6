// Files that pass to and from the core in parts, as base64. The build puts this before boot.js.
window.files = {
  readPart: function (file, start, end) {
    return new Promise(function (resolve, reject) {
      var reader = new FileReader();
      reader.onload = function () {
        resolve({ data: reader.result.split(",")[1] || "", more: end < file.size });
      };
      reader.onerror = reject;
      reader.readAsDataURL(file.slice(start, end));
    });
  },
  join: function (parts, name, type) {
    var decoded = parts.map(function (part) {
      var text = atob(part);
      var bytes = new Uint8Array(text.length);
      for (var i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      return bytes;
    });
    return new File(decoded, name, { type: type });
  },
  download: function (file) {
    Object.assign(document.createElement("a"), { download: file.name, href: URL.createObjectURL(file) }).click();
  },
  // Chrome offers to share any file, and then refuses most kinds.
  share: function (file, text) {
    navigator.share(text ? { files: [file], text: text } : { files: [file] }).catch(function (error) {
      if (error.name != "AbortError") window.files.download(file);
    });
  },
  canShare: function () {
    return Boolean(navigator.canShare && navigator.canShare({ files: [new File(["."], "a")] }));
  },
};
