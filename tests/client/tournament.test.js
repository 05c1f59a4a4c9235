import assert from "node:assert/strict";
import { test } from "node:test";
import { awardsOf } from "../../static/web/js/tournament/awards.js";
import { absentees, firstDifference, isOverruled, noShows, tablesOf } from "../../static/web/js/tournament/view.js";
import { boardGrid, FIT, standingsZoom } from "../../static/web/js/tournament/zoom.js";

const played = (...sets) => ({ kind: "played", sets });
const forfeit = (...absent) => ({ kind: "forfeit", absent });
const round = (...boards) => ({ boards: boards.map(([a, b, result]) => ({ entrants: [a, b], result })) });
const entrants = (...all) => all.map((one, i) => ({ entrant: i + 1, name: `P${i + 1}`, status: "active", ...one }));

test("an absentee missed their last match, whatever bye came after it, and is still in", () => {
  const rounds = [
    round([1, 2, forfeit(true, false)], [3, 4, forfeit(true, true)], [5, null]),
    round([2, 5, forfeit(false, true)], [4, 1, played(1, 0)], [3, null]),
  ];
  const view = { rounds, entrants: entrants({}, {}, {}, {}, { status: "withdrawn" }) };
  assert.deepEqual(
    absentees(view).map(({ entrant }) => entrant),
    [3],
  );
});

test("one who opened their board and left is a no-show", () => {
  const progress = { started: false, arrived: [true, true], here: [true, false] };
  const [{ absent }] = noShows({ rounds: [{ boards: [{ entrants: [4, 7], result: null, progress }] }] });
  assert.deepEqual(absent, [7]);
});

test("a room is overruled by another winner, another score or a forfeit", () => {
  const [game, match] = [{ result: { winner: 0 } }, { result: { winner: 0 }, match: { over: true, points: [2, 1] } }];
  const cases = [
    [played(1, 0), game, false],
    [played(0.5, 0.5), game, true],
    [forfeit(false, true), game, true],
    [played(2, 1), match, false],
    [played(2, 0), match, true],
    [null, match, false],
    [played(2, 0), { ...match, match: { over: false, points: [1, 0] } }, false],
  ];
  for (const [result, room, expected] of cases)
    assert.equal(isOverruled({ result }, room), expected, JSON.stringify(result));
});

test("two entrants are parted by the first figure that differs, a repeated direct encounter too", () => {
  const view = { tie_breaks: ["direct_encounter", "sonneborn_berger", "sets"] };
  const one = { points: 3, direct_encounter: [1.5, 1], sonneborn_berger: 4, sets: 3 };
  const against = (change) => firstDifference(view, one, { ...one, ...change });
  assert.deepEqual(against({ points: 2, direct_encounter: undefined }), { by: "points", values: [3, 2] });
  assert.deepEqual(against({ direct_encounter: [1.5, 0], sets: 9 }), { by: "direct_encounter", values: [1, 0] });
  assert.deepEqual(against({ sets: 2, buchholz: 7 }), { by: "sets", values: [3, 2] });
  assert.equal(against({}), null);
});

test("there is a table for each category, and for schools where there are any", () => {
  const schools = [{ category: null }, { category: "U10" }];
  const tables = tablesOf({ entrants: entrants({ category: "U10" }, { category: "U8" }, {}), schools });
  const expected = ["false null", "false U8", "false U10", "true null", "true U10"];
  assert.deepEqual(
    tables.map((table) => `${table.schools} ${table.category}`),
    expected,
  );
});

test("certificates go to those who came, and the first three of any table are winners", () => {
  const view = {
    entrants: entrants(
      { rank: 1, category: "A", category_rank: 1 },
      { rank: 4, category: "B", category_rank: 1 },
      { rank: 5 },
      { rank: 6, category: "B", category_rank: 2 },
      { rank: null, status: "withdrawn" },
      { rank: null, status: "removed" },
    ),
    rounds: [round([1, 3, played(1, 0)], [2, 4, forfeit(false, true)], [5, 6, played(1, 0)])],
    schools: [3, 4].map((rank) => ({ school: `S${rank}`, rank, category: null })),
  };
  const { winners, everyone, schools } = awardsOf(view);
  const summary = (awards) =>
    awards.map(({ name, places }) => [name, ...places.map((it) => `${it.category} ${it.rank}`)].join());
  assert.deepEqual(summary(winners), ["P1,null 1,A 1", "P2,B 1"]);
  assert.deepEqual(summary(everyone).slice(2), ["P3", "P5"]);
  assert.deepEqual(summary(schools), ["S3,null 3"]);
});

test("fewer boards or standings are never drawn smaller, and every board has a cell", () => {
  assert.deepEqual(boardGrid(FIT.boards, standingsZoom(FIT.standings, false)), { columns: 4, rows: 4, zoom: 1 });
  for (let count = 1; count < FIT.boards; count++) {
    const { columns, rows, zoom } = boardGrid(count, 1.2);
    assert.ok(columns * rows >= count && zoom >= boardGrid(count + 1, 1.2).zoom, `${count} boards`);
  }
});
