// Scripts that run in a page before its own, or in a blank one.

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

/** Says `hello` on a socket of its own, sends each request once the last is answered, and returns the answers. */
export async function askInTurn([hello, ...requests]) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  await new Promise((resolve) => (socket.onopen = resolve));
  socket.send(JSON.stringify(hello));
  const answers = [];
  for (const [id, request] of requests.entries()) {
    socket.send(JSON.stringify({ ...request, id }));
    await new Promise((resolve, reject) => {
      socket.onmessage = ({ data }) => {
        const frame = JSON.parse(data);
        if (frame.type === "error") reject(new Error(data));
        else if (frame.type === "done") resolve();
        else answers[id] = frame;
      };
    });
  }
  return answers;
}
