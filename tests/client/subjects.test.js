// What outlives its subject: a dialog, or a tap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Emitter, signalWhile } from "../../static/web/js/emitter.js";
import { repeats } from "../../static/web/js/taps.js";

test("a subject's signal aborts when it goes, when it had gone already, and with its page", () => {
  const [changed, page] = [new Emitter(), new AbortController()];
  let round = 1;
  const signals = [() => round === 0, () => round === 1, () => true].map((isThere) =>
    signalWhile(isThere, [changed], page.signal),
  );
  const aborted = () => signals.map((signal) => signal.aborted);
  changed.emit();
  assert.deepEqual(aborted(), [true, false, false]);
  round = 2;
  changed.emit();
  assert.deepEqual(aborted(), [true, true, false]);
  page.abort();
  assert.deepEqual(aborted(), [true, true, true]);
});

test("a tap repeats one at the same place, soon after it or after the page appears", () => {
  const tap = (clientX, timeStamp) => ({ clientX, clientY: 0, timeStamp });
  const earlier = tap(100, 1000);
  assert.equal(repeats(tap(120, 1500), earlier, 0), true);
  assert.equal(repeats(tap(160, 1500), earlier, 0), false);
  assert.equal(repeats(tap(100, 2000), earlier, 0), false);
  assert.equal(repeats(tap(100, 5200), earlier, 5000), true);
});
