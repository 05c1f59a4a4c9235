// Scripts that run in a page before its own.

/** Adds a name to a new player's `hello`, which saves a visit to the profile page. */
export function introduceAs(name) {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const message = JSON.parse(text);
    send.call(this, message.type === "hello" && !message.token ? JSON.stringify({ ...message, name }) : text);
  };
}

/** Keeps the text of toasts and speech bubbles, which may be gone before a slow machine looks for them. */
export function keepPassingWords() {
  window.passingWords = [];
  new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]))
      if (node.matches?.("[data-kind=toast], .game-bubble")) window.passingWords.push(node.textContent);
  }).observe(document, { childList: true, subtree: true });
}
