// A class's list uploaded again, its private link, and a card's code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cardCode } from "../../static/web/js/class/card-code.js";
import { numberNamesakes } from "../../static/web/js/class/namesakes.js";
import { changesFor, differences, fromList } from "../../static/web/js/class/teacher/differences.js";
import { ClassSession } from "../../static/web/js/class/teacher/session.js";
import { Network, settle } from "./support/network.js";

/** `Name/detail`, with `!` in front for one who has left. */
function pupil(text, place) {
  const [name, detail = ""] = text.replace("!", "").split("/");
  return { pupil: `p${place}`, name, detail, left: text.startsWith("!") };
}
const compare = (known, listed) => differences(known.map(pupil), listed.map(pupil));
const told = (known, listed) =>
  compare(known, listed).map(({ kind, was, now }) => [kind, was?.pupil, now?.name].filter(Boolean).join(" "));

const CASES = {
  "order and capitals are no difference": [
    ["Ayşe Işık", "İpek Ak", "Ali Can"],
    ["ALI CAN", "İPEK AK", "AYŞE IŞIK"],
    [],
  ],
  "one comes and one leaves": [
    ["Ayşe", "Can"],
    ["Can", "Ece"],
    ["comes Ece", "leaves p0"],
  ],
  "mended Turkish letters are a change": [
    ["Sila Gunes", "Sila"],
    ["Sıla Güneş", "Sıla"],
    ["changed p0 Sıla Güneş", "changed p1 Sıla"],
  ],
  "an exact name is matched before a like one": [["Şule", "Sule"], ["Sule"], ["leaves p0"]],
  "the surname may come first": [["Ayşe Işık"], ["Işık Ayşe"], ["changed p0 Işık Ayşe"]],
  "a new surname with the same number": [["Ayşe Işık/101"], ["Ayşe Demir/101"], ["changed p0 Ayşe Demir"]],
  "a number given to another child": [["Ayşe Işık/101"], ["Can Demir/101"], ["comes Can Demir", "leaves p0"]],
  "numbers that count rows say nothing": [
    ["Ali Kaya/1", "Can Er/2"],
    ["Ali Demir/1", "Can Er/2"],
    ["comes Ali Demir", "leaves p0"],
  ],
  "namesakes go by number": [["Can Er/101", "Can Er/230"], ["Can Er/230"], ["leaves p0"]],
  "namesakes go by class": [["Can Er/5-A", "Can Er/5-B"], ["Can Er/5-B"], ["leaves p0"]],
  "a second of one name": [["Can Er"], ["Can Er", "Can Er"], ["comes Can Er"]],
  "a namesake is renamed": [["Can Er/101", "Can Er/230"], ["Can Er/230", "Can Ak/101"], ["changed p0 Can Ak"]],
  "the teacher's brackets stay": [["Can Er (small)", "Can Er (tall)"], ["CAN ER", "CAN ER"], []],
  "the same name with another number is asked about": [["Can Er/101"], ["Can Er/230"], ["changed p0 Can Er"]],
  "next year's class": [["Can Er/5-A · 101"], ["Can Er/6-A · 101"], ["detail p0 Can Er"]],
  "a list without numbers takes none away": [["Can Er/101"], ["Can Er"], []],
  "one comes back": [["!Can Er/101", "!Ece"], ["CAN ER/101"], ["returns p0 Can Er"]],
  "the namesake of one who left is new": [["!Can Er/101"], ["Can Er/230"], ["comes Can Er"]],
  "one who is here is matched before one who left": [["!Can Er", "Can Er"], ["Can Er"], []],
};

for (const [name, [known, listed, expected]] of Object.entries(CASES)) {
  test(`a list uploaded again: ${name}`, () => assert.deepEqual(told(known, listed), expected));
}

test("differences become additions and edits", () => {
  const { add, edit } = changesFor(compare(["Ayşe Işık/101", "Can/102", "!Ece"], ["Ayşe Ak/101", "Ece/104", "Oya"]));
  assert.deepEqual(
    add.map(({ name }) => name),
    ["Oya"],
  );
  assert.deepEqual(edit, [
    { pupil: "p0", name: "Ayşe Ak", detail: "101", left: false },
    { pupil: "p2", name: "Ece", detail: "104", left: false },
    { pupil: "p1", name: "Can", detail: "102", left: true },
  ]);
  assert.deepEqual(fromList({ name: "Can", details: ["5-A", "12"] }), { name: "Can", detail: "5-A · 12" });
});

const VIEW = { type: "class", view: { class: "c", pupils: [] } };

async function opened() {
  const network = await Network.connected();
  return { network, session: new ClassSession(network.connection, { class: "c", key: "old" }, VIEW.view) };
}

test("a new key is kept before it is sent, and is found to work if its answer is lost", async () => {
  const { network, session } = await opened();
  const events = [];
  session.keyChanged.on((key) => events.push(key));
  session.lost.on(() => events.push("lost"));
  const replacing = session.replaceKey();
  const { key } = network.socket.sent[0].change;
  await network.reconnect();
  session.refresh();
  for (const request of network.socket.sent.slice(0, 2)) await network.socket.refuse(request, "class_not_found");
  await network.socket.answer(network.socket.sent[2], VIEW);
  await replacing;
  assert.deepEqual([session.link.key, ...events], [key, `old.${key}`, key]);
});

test("a page that was closed while its key was being replaced tries both", async () => {
  const { connection, socket } = await Network.connected();
  const opening = ClassSession.open(connection, "c", ["", "old.new"]);
  await socket.refuse(socket.sent[0], "class_not_found");
  await socket.answer(socket.sent[1], VIEW);
  assert.equal((await opening).link.key, "new");
});

test("the longest names go in messages that fit, each batch under its own label", async () => {
  const { network, session } = await opened();
  const add = Array.from({ length: 70 }, () => ({ name: "𐐀".repeat(60), detail: "𐐀".repeat(40) }));
  const { sent } = network.socket;
  session.changePupils({ add });
  await settle();
  for (const request of sent) await network.socket.answer(request, VIEW);
  assert.equal(sent.flatMap(({ change }) => change.add).length, 70);
  assert.equal(new Set(sent.map(({ change }) => change.batch)).size, sent.length);
  assert.ok(sent.every((request) => Buffer.byteLength(JSON.stringify(request)) < 16 * 1024));
});

test("a card's code is read as typed or pasted, and no other code is taken for one", () => {
  const typed = ["K7M2P9-RT4BX3", " k7m2p9 rt4bx3 ", "https://school.example/c#k7m2p9-rt4bx3"];
  assert.deepEqual(typed.map(cardCode), Array(3).fill("k7m2p9rt4bx3"));
  assert.deepEqual(["k7m2-p9rt", "k7m2p-9rt4b", "a".repeat(32), ""].map(cardCode), Array(4).fill(null));
});

test("a namesake gets the first free number, which the same list leaves alone", () => {
  const numbered = (known, add, edit = []) => {
    const changes = numberNamesakes(known.map(pupil), { add: add.map(pupil), edit: edit.map(pupil) });
    return [...changes.edit, ...changes.add].map(({ name }) => name);
  };
  assert.deepEqual(numbered([], ["Işık", "IŞIK", "Can", "Işık"]), ["Işık", "IŞIK (2)", "Can", "Işık (3)"]);
  assert.deepEqual(numbered(["Can", "!Can (2)"], ["Can"]), ["Can (3)"]);
  assert.deepEqual(numbered(["Can", "Ece"], [], ["Can/7", "Can"]), ["Can", "Can (2)"]);
  assert.deepEqual(numbered(["Can", "Ece"], [], ["Ece", "Can"]), ["Ece", "Can"]);
  assert.equal(numbered(["a".repeat(60)], ["a".repeat(60)])[0], `${"a".repeat(56)} (2)`);
  assert.deepEqual(told(["Can/101", "Can (2)/104"], ["Can/104", "Can/101"]), []);
  assert.deepEqual(told(["Can", "Can (2)"], ["Can", "Can"]), []);
});
