// Whoever goes from the guide into the app goes on in the language that they were reading.
{
  /** @param {Event} event */
  const keepLanguage = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || link.host !== location.host || /\/(guide\/[\w-]+\/[\w-]+|privacy)$/.test(link.pathname)) return;
    try {
      localStorage["mangala.language"] = JSON.stringify(document.documentElement.lang);
    } catch {
      // The app then takes the browser's language.
    }
  };
  for (const type of ["click", "auxclick"]) addEventListener(type, keepLanguage);
}
