// What the server can't know: the theme and language chosen on this device. It is not a module, so that it runs before
// the first paint.
{
  const root = document.documentElement;
  /** @param {string} key */
  const readStored = (key) => {
    try {
      return JSON.parse(localStorage[`mangala.${key}`]);
    } catch {
      return null;
    }
  };
  root.dataset.theme = readStored("settings")?.theme ?? "auto";

  // Only the app lists its languages. A guide's is in its address.
  const languages = root.dataset.languages?.split(" ");
  if (languages) {
    // Desktop mode names the system's language. In any other link, `?lang=` is the sender's, and is only for its preview.
    const system = location.pathname.endsWith("/admin") && new URLSearchParams(location.search).get("lang");
    const preferred = [readStored("language"), system, ...navigator.languages.map((tag) => tag.split("-")[0])];
    root.lang = preferred.find((code) => languages.includes(code)) ?? root.lang;
    const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
    const href = new URL(`../lang/${root.lang}.json`, src);
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href }),
    );
  }
}
