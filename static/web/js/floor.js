// Says so if the browser is too old, and then main.js doesn't start. This file is ES5, so that any browser can read it.
(function () {
  function refuse() {
    document.documentElement.setAttribute("data-too-old", "");
    document.getElementsByTagName("main")[0].innerHTML = document.getElementsByTagName("template")[0].innerHTML;
  }

  // A listener's `signal` came with Chrome 90, Safari 15 and Samsung Internet 15, and `formatRange` with Firefox 91.
  function isNewEnough() {
    var readsSignal = false;
    function read() {
      readsSignal = true;
    }
    addEventListener("floor", read, Object.defineProperty({}, "signal", { get: read }));
    return readsSignal && "formatRange" in Intl.DateTimeFormat.prototype;
  }

  /** @param {ErrorEvent} event */
  function refuseIfUnreadable(event) {
    if (event.error instanceof SyntaxError) refuse();
  }

  if (!window.addEventListener || !isNewEnough()) return refuse();
  // The modules are parsed before the document is ready.
  addEventListener("error", refuseIfUnreadable);
  addEventListener("DOMContentLoaded", function () {
    removeEventListener("error", refuseIfUnreadable);
  });
})();
