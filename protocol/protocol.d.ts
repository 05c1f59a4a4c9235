// Generated: cargo run -p mangala-protocol --example typescript > protocol/protocol.d.ts

export type Account = { player: Person, name_is: NameKind, created_at: number,
/**
 * The start of the last day on which they were counted as a visitor.
 */
seen_at: number, unlisted: boolean, barred: boolean, ratings: Array<RatingView>, blocks: Array<Person>, reports_sent: Array<SentReport>,
/**
 * What the site's host has done about them.
 */
host_actions: Array<HostAction>,
/**
 * The games that they have lately walked out of.
 */
walk_outs: Array<string>, push_endpoints: Array<string>, tournaments: Array<TournamentEntry>,
/**
 * Present for someone in a class.
 */
pupil?: Membership, };

export type ActionKind = "reset_name" | "unlist" | "bar" | "dismiss" | "hide_names";

/**
 * The body of `POST /api/admin/actions`. One that would change nothing is not recorded.
 */
export type AdminAction = { "do": "reset_name", player: string, } | { "do": "unlist", player: string, } | { "do": "bar", player: string, } | { "do": "dismiss", player: string, } | { "do": "hide_names" } | { "do": "undo", action: number, };

/**
 * `POST /api/admin/key`.
 */
export type AdminKey = { key: string, };

/**
 * `GET /api/admin/players/PLAYER`.
 */
export type AdminPlayer = { id: string, alias: string, typed_name: string | null,
/**
 * Off the leaderboard.
 */
unlisted: boolean,
/**
 * Kept from playing strangers.
 */
barred: boolean, };

/**
 * `GET /api/admin`.
 */
export type AdminView = { health: Health,
/**
 * The open ones, newest first.
 */
reports: Array<ReportedPlayer>,
/**
 * Newest first.
 */
actions: Array<PastAction>,
/**
 * The last 30, oldest first.
 */
days: Array<DayCounts>,
/**
 * Whether the server is in desktop mode.
 */
desktop: boolean, };

/**
 * What to play in one position.
 */
export type Advice = {
/**
 * Every legal pit, best first.
 */
choices: Array<Choice>,
/**
 * Why the first choice is good.
 */
merit: Merit, };

/**
 * One position, and what is known so far of its pits.
 */
export type Analysis = {
/**
 * `null` in the first answer, and on a board that is played out.
 */
advice: Advice | null,
/**
 * What the first choice leads to; `null` until `done`.
 */
idea: IdeaView | null,
/**
 * Otherwise a better one follows.
 */
done: boolean, variant: Variant, board: BoardView, moves: Array<MoveView>, };

export type Attempt = {
/**
 * The solver's final margin under best play. It is proven.
 */
margin: number, steps: Steps, after: BoardView, };

export type BoardPairing = {
/**
 * In a knockout, the winners of boards 1 and 2 meet at the next round's board 1, and so on.
 */
board: number,
/**
 * By their seats in the room. Seat 0 opens the first set. Seat 1 is `null` for a bye.
 */
entrants: BySeat<number | null>,
/**
 * `null` for a bye, and until there is one.
 */
result: BoardResult | null,
/**
 * Where the match is played online, or was played to its end. While `result` is `null`, its entrants `join` it.
 */
room: string | null,
/**
 * How the online match stands, until it has a result.
 */
progress?: BoardProgress, };

export type BoardProgress = {
/**
 * Who has opened the room, at any time.
 */
arrived: BySeat<boolean>,
/**
 * Who has it open now; both, once the match has started. Anyone else may be a no-show.
 */
here: BySeat<boolean>,
/**
 * The match starts, and a clock first runs, when both are there at once.
 */
started: boolean, sets: BySeat<number>, };

export type BoardResult = { "kind": "played", sets: BySeat<number>, } | { "kind": "forfeit", absent: BySeat<boolean>, };

export type BoardView = { pits: BySeat<[number, number, number, number, number, number]>, stores: BySeat<number>,
/**
 * `null` once the board is played out.
 */
turn: Seat | null,
/**
 * Position text, which has the side to move first.
 */
position: string, };

/**
 * A value for each seat.
 */
export type BySeat<T> = [T, T];

/**
 * Why a player is worth calling back to the site.
 */
export type CallCause = "guest" | "challenge" | "move" | "clock_low";

export type CaptureRule = "even" | "across" | "alone";

/**
 * Whose a card is, as someone who holds it is told.
 */
export type CardView = { class_name: string, name: string,
/**
 * The id of the player whom it opens.
 */
player: string,
/**
 * Whether the sender could say, with `link_card`, that their own player is this pupil.
 */
can_link: boolean, };

/**
 * What a bad move leads to, or passes by. A `pit` is the mover's own.
 */
export type Cause = { "kind": "odd_pit", pit: Pit, stones: number, } | { "kind": "open_pit", pit: Pit, stones: number, } | { "kind": "loses_pit", pit: Pit, stones: number, rule: CaptureRule, } | { "kind": "last_row", stones: number, } | { "kind": "gives_free_turn" } | { "kind": "feeds", stones: number, } | { "kind": "wrong_order", pit: Pit, } | { "kind": "missed_free_turn" } | { "kind": "missed_capture", stones: number, rule: CaptureRule, at_once: boolean, } | { "kind": "missed_last_row", stones: number, };

export type CauseCount = { cause: ReportCause, reporters: number, };

/**
 * A legal pit, and its value to the mover.
 */
export type Choice = { pit: Pit, value: Value, };

export type ClassBoard = {
/**
 * Anyone may `join` it to watch.
 */
room: string, pupils: BySeat<string>, status: Status, };

/**
 * What a teacher can do. Sending one twice does no harm.
 */
export type ClassChange = { "do": "configure", settings: ClassSettings, } | { "do": "change_pupils", add: Array<NewPupil>, edit: Array<PupilEdit>,
/**
 * Any random text of up to 64 bytes. Pupils whose batch was already added are not added again.
 */
batch: string, } | { "do": "replace_card", pupil: string, code: string, } | { "do": "delete_pupil", pupil: string, } | { "do": "set_homework", homework: string, task: Task, due_at: number, } | { "do": "delete_homework", homework: string, } | { "do": "pair_everyone",
/**
 * Pupils to leave out.
 */
except: Array<string>, } | { "do": "enter_tournament", tournament: string, } | { "do": "replace_key", key: string, };

/**
 * The two halves of a teacher's private link.
 */
export type ClassLink = { class: string, key: string, };

/**
 * The pupils of a text file or a sheet, or of a block of one that has its own title and header.
 */
export type ClassList = { sheet: string | null,
/**
 * The class that the title names, such as `5-A`. Among several blocks, any other title as it stands.
 */
name: string | null,
/**
 * In the file's order, and never empty.
 */
pupils: Array<ListedPupil>,
/**
 * The first of the rows that have words but were not taken for a pupil or a header, such as a title.
 */
skipped: Array<SkippedRow>, };

export type ClassSettings = {
/**
 * 1 to 80 characters.
 */
name: string,
/**
 * The rule set of its pairings, its homework and its grid.
 */
variant: Variant,
/**
 * Whether its pupils may play strangers.
 */
strangers: boolean, };

export type ClassTournament = { tournament: string, name: string, created_at: number, };

/**
 * A class as its teacher sees it.
 */
export type ClassView = { class: string, settings: ClassSettings,
/**
 * When it will be removed, unless its link is opened before then.
 */
removed_at: number,
/**
 * In the order in which they were added.
 */
pupils: Array<PupilView>,
/**
 * By date.
 */
homework: Array<Homework>,
/**
 * The latest pairing, and older boards that are still being played.
 */
boards: Array<ClassBoard>,
/**
 * Newest first. The class's key is also their organiser's key.
 */
tournaments: Array<ClassTournament>, };

export type Classmate = {
/**
 * The id to `challenge`.
 */
player: string, name: string, here: boolean, };

export type ClientMessage = { "type": "hello", protocol: number, token?: string, name?: string,
/**
 * The language of a new player's generated name, such as `tr`.
 */
language?: string, } | { "type": "rename", name: string, } | { "type": "delete_identity" } | { "type": "create_room", variant: Variant, previews?: boolean,
/**
 * 1, 3 or 5. More than one makes the room a match.
 */
sets?: number,
/**
 * The move clock, in place of the server's.
 */
move_seconds?: number, } | { "type": "join", room: string, } | { "type": "seek", variant: Variant, } | { "type": "cancel_seek" } | { "type": "play_bot", variant: Variant, level: Level,
/**
 * Try again from a finished game's position, as the side to move there.
 */
from?: GamePly, } | { "type": "play_local", variant: Variant, } | { "type": "move", room: string, round: number, ply: number, pit: number, } | { "type": "resign", room: string, round: number, } | { "type": "rematch", room: string, round: number, agree: boolean, } | { "type": "take_back", room: string, round: number, } | { "type": "set_previews", room: string, on: boolean, } | { "type": "set_terms", room: string, sets: number, move_seconds: number, } | { "type": "say", room: string, phrase: Phrase, } | { "type": "leave", room: string, } | { "type": "my_games",
/**
 * The `next` of the previous answer.
 */
before?: string, } | { "type": "review", game: string, } | { "type": "analyse", variant: Variant,
/**
 * Position text; by default the start.
 */
position?: string,
/**
 * The seat that the answer gives to the side to move; by default 0.
 */
turn?: Seat, } | { "type": "hint", room: string, round: number, ply: number, } | { "type": "create_tournament", settings: TournamentSettings, } | { "type": "follow_tournament", tournament: string,
/**
 * The organiser's, to see the personal codes.
 */
key?: string,
/**
 * Only what concerns the sender: enough for a pupil's screen, and small however large the tournament.
 */
brief?: boolean, } | { "type": "leave_tournament", tournament: string, } | { "type": "enter_tournament", code: string, name?: string, } | { "type": "organise", tournament: string, key: string, change: TournamentChange, } | { "type": "my_tournaments" } | { "type": "list_tournaments", organised: Array<OrganiserLink>, } | { "type": "release_entrant", tournament: string, entrant: number, } | { "type": "scorecard", tournament: string, entrant: number, } | { "type": "ping" } | { "type": "follow_me" } | { "type": "my_opponents" } | { "type": "keep_seeking", variant: Variant, } | { "type": "challenge", player: string, variant: Variant, sets?: number, move_seconds?: number, } | { "type": "cancel_room", room: string, } | { "type": "create_slow_room", variant: Variant, days: number, } | { "type": "set_days", room: string, days: number, } | { "type": "abort", room: string, round: number, } | { "type": "claim", room: string, round: number, } | { "type": "set_private_name", name: string, } | { "type": "clear_name" } | { "type": "draw_alias",
/**
 * Such as `tr`.
 */
language: string, } | { "type": "block", player: string, on: boolean, } | { "type": "my_blocks" } | { "type": "report", player: string, cause: ReportCause, } | { "type": "replace_token",
/**
 * The new one, from a client that saves it first in case the answer is lost: 32 random hexadecimal digits.
 */
token?: string, } | { "type": "create_transfer_code" } | { "type": "use_transfer_code", code: string, } | { "type": "download_my_data",
/**
 * The last part's `next`.
 */
before?: string, } | { "type": "push_key" } | { "type": "subscribe_push", endpoint: string, p256dh: string, auth: string,
/**
 * Comes back in each message, such as `tr`.
 */
language: string, } | { "type": "unsubscribe_push", endpoint: string, } | { "type": "set_looking", looking: boolean, } | { "type": "play_rung", variant: Variant, rung: Rung, from?: GamePly, } | { "type": "get_progress", variant: Variant, } | { "type": "try_lesson", lesson: string, finished: boolean, } | { "type": "try_puzzle" } & PuzzleTry | { "type": "get_practice", variant: Variant, } | { "type": "try_practice" } & PuzzleTry | { "type": "import_progress", lessons: Array<string>, puzzles: Array<string>, } | { "type": "create_class", settings: ClassSettings, } | { "type": "get_class" } & ClassLink | { "type": "change_class", class: string, key: string, change: ClassChange, } | { "type": "get_grid" } & ClassLink | { "type": "get_season", class: string, key: string,
/**
 * Leaves out the tournaments that were made before this time.
 */
since?: number, } | { "type": "create_class_tournament", classes: Array<ClassLink>, settings: TournamentSettings, } | { "type": "delete_class" } & ClassLink | { "type": "read_card", code: string, } | { "type": "use_card", code: string, } | { "type": "link_card", code: string, } | { "type": "unlink_card" } | { "type": "my_class" };

export type Comment = {
/**
 * The position's value to seat 0.
 */
lead: Value,
/**
 * `null` on a board that is played out.
 */
advice: Advice | null,
/**
 * The verdict on the move that was played here; `null` in the last position.
 */
verdict: Verdict | null, };

export type DayCounts = {
/**
 * In UTC, such as `2026-03-01`.
 */
day: string, players: number, games: number,
/**
 * Searches that were told that nobody had come.
 */
unmatched: number, };

/**
 * The part of a finished review that is meant for a learner.
 */
export type DebriefView = {
/**
 * One for each move that is a slip or worse, in order of play.
 */
reasons: Array<ReasonView>, takeaways: BySeat<Takeaway>, };

/**
 * `GET /api/admin/desktop`.
 */
export type DesktopView = {
/**
 * What pupils open, the likeliest first.
 */
addresses: Array<string>,
/**
 * How many other addresses have a socket open.
 */
devices: number, data_dir: string,
/**
 * Whether this request came from the server's own computer, as a backup or a stop must.
 */
is_local: boolean, operator: Operator, };

/**
 * The body of `POST /api/device/cookie`. An empty one only reads the cookie.
 */
export type DeviceChange = {
/**
 * Added, unless the cookie has them.
 */
keep?: Array<SavedPlayer>,
/**
 * Added, and made the one who is playing.
 */
play?: SavedPlayer,
/**
 * Tokens to take out, even if `keep` has them.
 */
remove?: Array<string>, forget?: boolean, };

/**
 * What the cookie holds.
 */
export type DeviceView = {
/**
 * The latest to play first.
 */
players: Array<SavedPlayer>,
/**
 * `null` after a sign-out, until someone is chosen.
 */
playing: SavedPlayer | null,
/**
 * Whether the players are forgotten when the browser closes.
 */
forget: boolean, };

export type Difficulty = "easy" | "medium" | "hard";

export type EntrantStatus = "active" | "withdrawn" | "eliminated" | "removed";

export type EntrantView = {
/**
 * Their number, in order of entry. It never changes, and tells two of one name apart.
 */
entrant: number,
/**
 * Empty for someone removed.
 */
name: string, status: EntrantStatus,
/**
 * Whether a player has entered as them, so that they can play online.
 */
claimed: boolean,
/**
 * The personal code: for the organiser, and in a brief view for the entrant themselves.
 */
code?: string,
/**
 * A pupil of one of the tournament's classes. They have no personal code, and are renamed in their class.
 */
pupil?: boolean,
/**
 * Given to the same receivers as `code`.
 */
school?: string,
/**
 * An entrant whom this one's player entered by name before using a personal code, and whom nobody plays as now.
 * The two may be one pupil. Given to the same receivers as `code`.
 */
also_entered_as?: number, category?: string,
/**
 * Shared by those whom no tie-break parts. `null` for someone removed, and for one who left a round robin with
 * under half their games played.
 */
rank: number | null, category_rank?: number,
/**
 * A match scores 1, ½ or 0. A bye scores 1, except in a round robin.
 */
points: number,
/**
 * In a round robin, the points from games among those level on points, if they have all met. A further number is
 * the same among those whom the last one left level.
 */
direct_encounter?: Array<number>,
/**
 * This and `sonneborn_berger` are 0 unless they are among the `tie_breaks`.
 */
buchholz: number, sonneborn_berger: number,
/**
 * Sets won. A drawn one counts half, and a win without play the fewest that win a match.
 */
sets: number, };

/**
 * Why a request was refused. Where several apply, the first here is sent.
 */
export type ErrorCode = "rate_limited" | "bad_message" | "hello_required" | "unsupported_protocol" | "room_not_found" | "game_not_found" | "player_not_found" | "puzzle_not_found" | "not_a_player" | "not_allowed" | "game_running" | "stale" | "wrong_status" | "not_your_turn" | "illegal_move" | "tournament_not_found" | "not_organiser" | "entrant_not_found" | "board_not_found" | "entry_closed" | "tournament_over" | "tournament_full" | "name_required" | "name_too_long" | "round_unfinished" | "too_few_entrants" | "bad_result" | "needs_winner" | "round_closed" | "unavailable" | "class_not_found" | "pupil_not_found" | "class_full";

/**
 * `GET /api/exercises/VARIANT`.
 */
export type ExerciseList = {
/**
 * The puzzle of the day; `null` for a rule set that has none.
 */
daily: string | null,
/**
 * By level, then theme.
 */
sets: Array<ExerciseSet>, };

export type ExerciseOption = { pit: Pit,
/**
 * The solver's final margin under best play.
 */
margin: number,
/**
 * Whether it is the mistake that the exercise was made from.
 */
was_played: boolean, } & ({ "result": "good" } & IdeaView | { "result": "wrong", cause: Cause | null, line: Array<MoveView>, });

export type ExerciseSet = { level: number, theme: Theme,
/**
 * Their ids, shortest first.
 */
exercises: Array<string>, };

/**
 * One of the solver's plies. Only the last may have more than one good move.
 */
export type ExerciseStep = { board: BoardView,
/**
 * Every legal move. The first is the answer that a hint gives.
 */
options: Array<ExerciseOption>,
/**
 * The opponent's best defence to the first of them, up to the next step.
 */
replies: Array<MoveView>, };

/**
 * `GET /api/exercises/VARIANT/ID`. Seat 0 is to move.
 */
export type ExerciseView = { id: string, variant: Variant, theme: Theme, level: number,
/**
 * Whether the margins are exact. Those from a player's game may be estimates.
 */
proven: boolean, steps: Array<ExerciseStep>, };

/**
 * What was wrong with a move, compared with a better one. A `pit` is the mover's own.
 */
export type Fault = { "kind": "ends_early", stones: number, } | { "kind": "wrong_order", pit: Pit, } | { "kind": "missed_free_turn" } | { "kind": "missed_capture", stones: number, } | { "kind": "odd_pit", pit: Pit, stones: number, } | { "kind": "open_pit", pit: Pit, stones: number, } | { "kind": "gives_free_turn" } | { "kind": "hasty" };

export type Format = "swiss" | "round_robin" | "knockout";

/**
 * What the mover gets on the last ply of a line.
 */
export type Gain = { "kind": "capture", stones: number, } | { "kind": "last_row", stones: number, };

/**
 * The position of a game after `ply` sowings.
 */
export type GamePly = { game: string, ply: number, };

/**
 * `GET /api/games/GAME`.
 */
export type GameRecord = { game: string, variant: Variant, kind: RoomKind, players: BySeat<Person>, first: Seat, moves: Array<Pit>, stores: BySeat<number>, result: GameResult | null,
/**
 * Milliseconds since 1970.
 */
started_at: number, };

export type GameResult = {
/**
 * `null` for a draw, and for a game that was taken back, abandoned or stopped.
 */
winner: Seat | null, reason: Reason, };

/**
 * A row of "my games".
 */
export type GameSummary = { game: string, room: string, variant: Variant, kind: RoomKind, you: Seat, players: BySeat<Person>,
/**
 * The final stores; `null` while the game runs, as is `result`.
 */
stores: BySeat<number> | null, result: GameResult | null, started_at: number, };

export type Grade = "best" | "good" | "slip" | "mistake" | "turning";

/**
 * One pupil's line of the grid, in the class's rule set.
 */
export type GridRow = { pupil: string, lessons: Array<string>,
/**
 * The highest that has been beaten.
 */
rung: Rung | null,
/**
 * Those that the server has checked.
 */
puzzles: number, puzzle_level: number,
/**
 * In the order of the class's homework.
 */
homework: Array<HomeworkDone>, stuck: Array<Stuck>, };

/**
 * `uptime_seconds` and `failed_jobs` are those of the node that answered.
 */
export type Health = {
/**
 * Whether the database can be written.
 */
storage: boolean,
/**
 * Whether the machine's date can be trusted.
 */
date: boolean,
/**
 * Whether the privacy notice says who runs the site and how to reach them.
 */
notice: boolean, damaged_rooms: number, failed_jobs: number, online: number, uptime_seconds: number, version: string, };

/**
 * A pit or a store, numbered in sowing order: seat 0's pits are 0 to 5 and its store 6, seat 1's 7 to 12 and 13.
 */
export type Hole = number;

export type Homework = { homework: string, task: Task, set_at: number, due_at: number, };

/**
 * How far one pupil is with one homework. It is finished when `done` reaches `of`.
 */
export type HomeworkDone = { done: number, of: number,
/**
 * It was finished after its date.
 */
late: boolean, };

export type HostAction = { action: ActionKind, at: number, old_name: string | null, undone: boolean, };

/**
 * Why a move is good.
 */
export type IdeaView = { merit: Merit,
/**
 * What the mover gets on the last ply of `line`.
 */
gain: Gain | null,
/**
 * The move, and best play after it.
 */
line: Array<MoveView>, };

export type Leader = { id: string, name: string, alias: string, rating: number, games: number, };

/**
 * `GET /api/leaderboard`, best first.
 */
export type Leaderboard = { variant: Variant, leaders: Array<Leader>, };

/**
 * All of a player's progress, for their download.
 */
export type Learning = { progress: Array<Progress>, lessons: Array<LessonRecord>, puzzles: Array<PuzzleRecord>, mistakes: Array<MistakeRecord>, };

export type LessonRecord = { lesson: string, misses: number, finished_at: number | null, };

/**
 * How strongly a bot plays.
 */
export type Level = "easy" | "medium" | "hard" | "master";

export type LineKind = "played" | "forfeit" | "bye" | "unpaired" | "unfinished" | "annulled";

/**
 * Why a file gave no list: the `fault` of its refusal.
 */
export type ListFault = { "cause": "too_large" } | { "cause": "too_many_names", most: number, } | { "cause": "not_a_list" } | { "cause": "other_workbook" } | { "cause": "damaged" } | { "cause": "no_names" } | { "cause": "unclear_columns" } | { "cause": "only_surnames" } | { "cause": "open_quote", row: number, } | { "cause": "garbled", row: number, text: string, } | { "cause": "name_too_long", row: number, text: string, most: number, };

export type ListedPupil = { name: string,
/**
 * What the row's class and number columns hold, to tell two of one name apart.
 */
details: Array<string>,
/**
 * From the row's own columns, like `school` and `category`.
 */
class: string | null, school: string | null, category: string | null, };

export type ListedTournament = { tournament: string, name: string,
/**
 * Whether it is listed for its key, or else because the player has entered it.
 */
organiser: boolean, created_at: number, status: TournamentStatus, };

/**
 * `GET /api/lobby`.
 */
export type Lobby = {
/**
 * Players with an open socket.
 */
online: number, searching: Array<Searching>, };

export type MatchView = { sets: number, points: BySeat<number>, over: boolean,
/**
 * `null` until the match is over, for a draw, and when it was stopped.
 */
winner: Seat | null,
/**
 * The match was called off before it was decided.
 */
stopped: boolean,
/**
 * The winner claimed it, after their opponent had gone.
 */
claimed?: boolean,
/**
 * The winner of each finished set; `null` for a draw.
 */
results: Array<Seat | null>,
/**
 * Between sets, how long until the next starts by itself.
 */
next_set_ms: number | null, };

/**
 * The whole state. A later frame replaces an earlier one.
 */
export type Me = { player: Person, name_is: NameKind,
/**
 * The site's host keeps them from playing strangers.
 */
barred: boolean,
/**
 * Present for someone in a class.
 */
pupil?: Membership,
/**
 * Their waiting and running rooms, those where a rematch is offered to them, and challenges to them. Newest first.
 */
rooms: Array<MyRoom>, };

/**
 * That a player is a pupil.
 */
export type Membership = { class_name: string, name: string,
/**
 * Whether they may play strangers.
 */
strangers: boolean,
/**
 * This socket was opened by their card, and so has only their life in the class.
 */
by_card: boolean,
/**
 * The player is their own, linked to the card, and not the one that the class made.
 */
own_player: boolean, };

/**
 * The simplest reason why a move is good. A `pit` is the mover's own.
 */
export type Merit = { "kind": "forced" } | { "kind": "finishes", stones: number, } | { "kind": "captures", rule: CaptureRule, stones: number, } | { "kind": "combination", stones: number, } | { "kind": "free_turn" } | { "kind": "defends", pit: Pit, stones: number, } | { "kind": "threatens", stones: number, } | { "kind": "denies" } | { "kind": "sheds" } | { "kind": "waits" } | { "kind": "safe" } | { "kind": "plan" };

/**
 * A position in which the player went wrong.
 */
export type Mistake = { exercise: ExerciseView,
/**
 * Where it was made; `null` for a socket that a class's card opened.
 */
from: GamePly | null,
/**
 * How many more times it must be solved, this one included.
 */
left: number, };

export type MistakeRecord = { variant: Variant, puzzle: string, from: GamePly | null,
/**
 * `null` once it is learned.
 */
due_at: number | null, };

/**
 * A move and the board after it.
 */
export type MoveView = { steps: Steps, after: BoardView, };

/**
 * A class as one of its pupils sees it.
 */
export type MyClass = { variant: Variant,
/**
 * By date. Homework is listed until two weeks after it.
 */
homework: Array<MyHomework>, classmates: Array<Classmate>,
/**
 * Newest first.
 */
tournaments: Array<ClassTournament>, };

/**
 * One part. The whole is the first, with the lists of each later part added to its own.
 */
export type MyData = {
/**
 * Only in the first part.
 */
account?: Account,
/**
 * Only in the first part.
 */
learning?: Learning, games: Array<PlayedGame>, rated_games: Array<RatingChange>, };

export type MyHomework = { homework: string, task: Task, set_at: number, due_at: number, done: number, of: number,
/**
 * It was finished after its date.
 */
late: boolean, };

export type MyRoom = { room: string, kind: RoomKind, variant: Variant,
/**
 * `finished` between the sets of a match, and where a rematch is offered.
 */
status: Status,
/**
 * `null` on one device, and while nobody has opened the invite.
 */
opponent: Person | null, needs_you: Need | null,
/**
 * The player's seat, or the one that a challenge keeps for them. An invite's host has seat 0.
 */
you: Seat,
/**
 * The latest game, once there is one.
 */
game: string | null,
/**
 * Only one player may take the guest's seat.
 */
challenge: boolean,
/**
 * A board at which their teacher has paired them. It belongs to no tournament.
 */
paired: boolean,
/**
 * A game or a match against a person is under way, and it isn't a slow one. The player should not start another.
 */
live: boolean,
/**
 * In a slow game, the days for each move.
 */
days: number | null,
/**
 * What is left of the running clock as the frame is sent: the mover's, or that of the break between two sets.
 */
clock_ms: number | null, };

/**
 * What a player's own `name` is.
 */
export type NameKind = "alias" | "private" | "public";

export type Need = "guest" | "challenge" | "rematch" | "move";

/**
 * Schools, and categories, that differ only in case are the same.
 */
export type NewEntrant = { name: string,
/**
 * Up to 60 characters.
 */
school?: string,
/**
 * Up to 30 characters.
 */
category?: string, };

export type NewPupil = {
/**
 * 1 to 60 characters. Two may be the same.
 */
name: string,
/**
 * Up to 40 characters that only the teacher sees, such as a school number.
 */
detail: string, };

/**
 * Who runs the site, as the privacy notice says; empty where it doesn't. `POST /api/admin/desktop/operator`.
 */
export type Operator = { name: string, contact: string, };

/**
 * Someone with whom the player has finished a game in which both moved.
 */
export type Opponent = { player: Person,
/**
 * Of their latest game.
 */
variant: Variant,
/**
 * Milliseconds since 1970.
 */
played_at: number, };

export type OrganiserLink = { tournament: string, key: string, };

export type PastAction = { id: number, at: number, action: ActionKind, player: AdminPlayer | null,
/**
 * The name that was reset.
 */
old_name: string | null, undone: boolean, };

/**
 * Who holds a seat.
 */
export type Person = { id: string, name: string, bot: Level | null,
/**
 * A bot's place on the ladder. `bot` is the level nearest to it.
 */
rung?: Rung,
/**
 * The generated name under which strangers meet them.
 */
alias: string,
/**
 * `name` is the one that they keep for friends, and the receiver is one. Otherwise a page should show `alias`.
 */
known?: boolean,
/**
 * Their identity no longer exists.
 */
deleted?: boolean, };

/**
 * All that players can say to each other: children play here, so there is no free text.
 */
export type Phrase = "hello" | "good_luck" | "nice_move" | "oops" | "thanks" | "good_game";

/**
 * One of a player's pits, numbered 1 to 6 toward their store.
 */
export type Pit = number;

export type PlayedGame = { first: Seat, moves: Array<Pit>, game: string, room: string, variant: Variant, kind: RoomKind, you: Seat, players: BySeat<Person>,
/**
 * The final stores; `null` while the game runs, as is `result`.
 */
stores: BySeat<number> | null, result: GameResult | null, started_at: number, };

export type PlayerView = { id: string, name: string, bot: Level | null,
/**
 * These four are as in a `Person`.
 */
rung?: Rung, alias: string, known?: boolean, deleted?: boolean, online: boolean,
/**
 * In this room's rule set; `null` before their first rated game.
 */
rating: number | null,
/**
 * The rating is still uncertain.
 */
provisional?: boolean,
/**
 * How far this round moved the rating, once it has.
 */
rating_change?: number, };

/**
 * `GET /api/position`: a board and every legal move on it.
 */
export type PositionView = { variant: Variant, board: BoardView, moves: Array<MoveView>, };

/**
 * The player's own mistakes, as puzzles.
 */
export type PracticeProgress = { due: number,
/**
 * Those that will come back, and when the first of them does.
 */
waiting: number, next_at: number | null, };

export type Praise = { ply: number, merit: Merit, };

/**
 * `GET /api/players/PLAYER`.
 */
export type Profile = { player: Person,
/**
 * Of every game against a person on another device, rated or not.
 */
record: Results,
/**
 * Each rule set in which they have a rating, the most played first.
 */
ratings: Array<RatingView>, };

/**
 * A player's progress in one rule set.
 */
export type Progress = { variant: Variant,
/**
 * The ids of the finished lessons, of every rule set.
 */
lessons: Array<string>,
/**
 * Those against which a game has been finished, weakest first.
 */
rungs: Array<RungRecord>,
/**
 * The one above the highest that has been beaten. After Master it is still Master.
 */
next_rung: Rung,
/**
 * The latest game that was lost on the ladder, until the player has had it reviewed.
 */
to_review: string | null, puzzles: PuzzleProgress, practice: PracticeProgress,
/**
 * Where the player stood 14 days ago, to show what is improving.
 */
earlier: Standing, now: Standing, };

export type PupilEdit = { pupil: string, name: string, detail: string,
/**
 * Someone who has left keeps their past results, but their card opens nothing.
 */
left: boolean, };

export type PupilView = { pupil: string, name: string, detail: string,
/**
 * What outsiders call them in the class's tournaments.
 */
alias: string,
/**
 * The code on their card, such as `k7m2p9-rt4bx3`.
 */
code: string, left: boolean,
/**
 * They have the site open now.
 */
here: boolean,
/**
 * `null` until their card has been used.
 */
seen_at: number | null,
/**
 * They have said that a player of their own is them.
 */
own_player: boolean, };

/**
 * A push message, once decrypted.
 */
export type PushMessage = { cause: CallCause, room: string,
/**
 * The other player's.
 */
name: string,
/**
 * As `subscribe_push` gave it.
 */
language: string,
/**
 * A message replaces an earlier one with the same tag.
 */
tag: string, };

/**
 * `GET /api/puzzles/VARIANT`.
 */
export type PuzzleList = {
/**
 * The puzzle of the day; `null` for a rule set that has none.
 */
daily: string | null,
/**
 * By theme, then difficulty.
 */
sets: Array<PuzzleSet>, };

export type PuzzleProgress = { solved: Array<string>,
/**
 * An unsolved one that fits how the last ones went; `null` when none is left.
 */
next: string | null, };

export type PuzzleRecord = { variant: Variant, puzzle: string,
/**
 * Of the first try; `null` for one that was imported.
 */
tried_at: number | null, solved_at: number | null, };

export type PuzzleSet = { theme: Theme, difficulty: Difficulty,
/**
 * Shortest first.
 */
puzzles: Array<string>, };

/**
 * One of the solver's plies.
 */
export type PuzzleStep = { board: BoardView,
/**
 * Every legal move.
 */
attempts: Array<Attempt>,
/**
 * The only one that wins.
 */
answer: Pit, merit: Merit,
/**
 * The opponent's best defence to it.
 */
replies: Array<MoveView>, };

/**
 * One try at a puzzle.
 */
export type PuzzleTry = { variant: Variant, puzzle: string,
/**
 * The solver's own moves, to the end or to the first wrong one.
 */
pits: Array<Pit>,
/**
 * They were given a hint, or shown the answer.
 */
hinted: boolean, };

/**
 * `GET /api/puzzles/VARIANT/PUZZLE`. Seat 0 is to move and win.
 */
export type PuzzleView = { puzzle: string, variant: Variant, theme: Theme, difficulty: Difficulty, steps: Array<PuzzleStep>, };

/**
 * `POST /api/qr`, whose body is the text to encode.
 */
export type QrCode = {
/**
 * Modules a side, without the quiet zone.
 */
size: number,
/**
 * The dark modules as SVG path data, one unit a module.
 */
path: string, };

/**
 * Anyone may read this, so it never names the game's room.
 */
export type RatedGame = { game: string, opponent: Person,
/**
 * `null` for a draw.
 */
won: boolean | null,
/**
 * The rating after the game, and how far the game moved it.
 */
rating: number, change: number, ended_at: number, };

/**
 * `GET /api/players/PLAYER/games`, newest first.
 */
export type RatedGames = { games: Array<RatedGame>,
/**
 * Send it as `before` for the next page; `null` on the last.
 */
next: number | null, };

export type RatingChange = { variant: Variant, game: string, opponent: Person,
/**
 * `null` for a draw.
 */
won: boolean | null,
/**
 * The rating after the game, and how far the game moved it.
 */
rating: number, change: number, ended_at: number, };

export type RatingPoint = {
/**
 * The rating is the one after this many games.
 */
games: number, rating: number, };

export type RatingView = { variant: Variant, rating: number, provisional: boolean, record: Results,
/**
 * Oldest first. A long history is thinned evenly, and always ends at the present rating.
 */
history: Array<RatingPoint>, };

export type Reason = "stones" | "timeout" | "resign" | "taken_back" | "abandoned" | "stopped";

/**
 * Why a move in a game was bad.
 */
export type ReasonView = { ply: number, cause: Cause | null,
/**
 * The move, and best play after it.
 */
played: Array<MoveView>,
/**
 * The same for the best move, or for one nearly as good whose point is easier to see.
 */
better: Array<MoveView>,
/**
 * Of the first move of `better`.
 */
merit: Merit, };

/**
 * A refused request. It changed nothing.
 */
export type Refusal = { code: ErrorCode,
/**
 * The cause, in English, for a programmer. A page shows its own words for the code.
 */
message: string,
/**
 * Set with `room_not_found` for an invite that nobody took up in time.
 */
expired?: boolean,
/**
 * The `type` of the refused message, where it could be read.
 */
request?: string,
/**
 * The room that the refused message named.
 */
room?: string,
/**
 * The `id` of the refused message.
 */
id?: RequestId,
/**
 * A narrower cause than the code gives, for a page to put in its own words. Later releases may add others.
 */
cause?: string,
/**
 * How long until the same request can succeed, where that is known.
 */
retry_after_ms?: number, };

/**
 * `GET /api/games/GAME/replay`: the record, with every board and sowing worked out.
 */
export type Replay = { record: GameRecord, start: BoardView, plies: Array<MoveView>, };

/**
 * The coach's review of a game.
 */
export type Report = {
/**
 * One for the position before each ply, and one for the last position.
 */
comments: Array<Comment>,
/**
 * The plies that mattered most, in order of play. Only those that have been studied are listed.
 */
moments: Array<number>,
/**
 * How many positions, from the first on, have only a rough value. The review is finished at 0.
 */
left: number, };

export type ReportCause = "name" | "cheating" | "stalling";

/**
 * The open reports about one player.
 */
export type ReportedPlayer = { player: AdminPlayer, causes: Array<CauseCount>,
/**
 * Their latest games with those who reported them.
 */
games: Array<string>,
/**
 * Of the latest report, in milliseconds since 1970.
 */
at: number, };

/**
 * What any request may carry as `id`: a whole number, or a string of up to 64 bytes.
 */
export type RequestId = number | string;

export type Results = { wins: number, draws: number, losses: number, };

/**
 * How a room came about.
 */
export type RoomKind = "invite" | "queue" | "bot" | "local" | "tournament";

export type RoomView = {
/**
 * The receiver's seat; `null` for a spectator. On one device, the seat to move.
 */
you: Seat | null, room: string, seq: number, variant: Variant, kind: RoomKind, status: Status, players: BySeat<PlayerView | null>, round: number, game: string | null, first: Seat | null, ply: number, turn: Seat | null, pits: BySeat<[number, number, number, number, number, number]>, stores: BySeat<number>, legal: Array<Pit>, last: Steps | null,
/**
 * What each legal move would do; `null` where previews are off.
 */
previews: Array<Steps> | null,
/**
 * What is left for this ply as the frame is sent.
 */
clock_ms: number | null,
/**
 * The full clock of a ply; `null` in a room without one.
 */
move_ms: number | null, result: GameResult | null, rematch: BySeat<boolean>, wins: BySeat<number>,
/**
 * How many spectators follow the room.
 */
watching: number,
/**
 * By seat, the types of the requests that its player may send now. Later releases may list others.
 */
can: BySeat<Array<ClientMessage["type"]>>,
/**
 * Whether this round counts for ratings once both have moved.
 */
rated: boolean,
/**
 * This round is not rated only because its players have had their rated games against each other for the day.
 */
repeat?: boolean,
/**
 * A board at which a teacher has paired two pupils. It belongs to no tournament.
 */
paired?: boolean,
/**
 * In a slow game, the days for each move.
 */
days?: number,
/**
 * While a challenge waits, the only player who can take seat 1.
 */
challenged?: Person,
/**
 * Present where the rounds are the sets of a match.
 */
match?: MatchView, };

export type RoundView = { round: number, wooden: boolean, boards: Array<BoardPairing>, };

/**
 * A step of the ladder of bots, from 1, the weakest, to 12, which is Master.
 */
export type Rung = number;

export type RungRecord = { rung: Rung,
/**
 * Of the best win; 0 before the first.
 */
stars: number,
/**
 * Games that were lost or drawn.
 */
losses: number, last_win: Win | null, };

/**
 * `POST /api/admin/desktop/backup`.
 */
export type SavedBackup = { file: string,
/**
 * How many rooms and tournaments in it are damaged.
 */
damaged: number, };

/**
 * A player as a device holds them.
 */
export type SavedPlayer = { token: string, id: string, };

export type SchoolRules = {
/**
 * How many of a school's best entrants make its score: 1 to 10.
 */
counted: number,
/**
 * Whether a Swiss keeps schoolmates apart, where the scores allow.
 */
keep_apart: boolean, };

export type SchoolView = { school: string,
/**
 * `null` in the standings over all entrants.
 */
category: string | null,
/**
 * By points, then by the rank of the best entrant, of the next, and so on.
 */
rank: number, points: number,
/**
 * How many entrants' points those are.
 */
counted: number, };

/**
 * What one round gave an entrant. Buchholz is the sum of `weight`, and Sonneborn-Berger that of `weight` × `points`.
 */
export type ScoreLine = {
/**
 * `null` for a game of a round robin that a withdrawal forfeited before it was paired.
 */
round: number | null, kind: LineKind, opponent: number | null, points: number, sets: number,
/**
 * The score that the opponent counts with, or the dummy who stands for one in an unplayed round.
 */
weight: number, };

export type Searching = { variant: Variant, players: number, };

/**
 * The class's tournaments, added up.
 */
export type Season = {
/**
 * Those that have started, oldest first.
 */
tournaments: Array<SeasonTournament>,
/**
 * Best first. Only pupils who played in one of them.
 */
rows: Array<SeasonRow>, };

export type SeasonResult = { rank: number | null, points: number, };

export type SeasonRow = { pupil: string,
/**
 * Shared by those with the same points.
 */
rank: number, points: number,
/**
 * In the order of the tournaments; `null` for one that they weren't in.
 */
results: Array<SeasonResult | null>, };

export type SeasonTournament = { status: TournamentStatus, tournament: string, name: string, created_at: number, };

/**
 * One side of the board. `!seat` is the other.
 */
export type Seat = 0 | 1;

export type SentReport = { player: string, cause: ReportCause, at: number, };

export type ServerMessage = { "type": "welcome" } & Welcome | { "type": "renamed", player: Person, } | { "type": "identity_deleted" } | { "type": "room" } & RoomView | { "type": "seeking", variant: Variant, timeout_ms: number, } | { "type": "no_opponent", variant: Variant, } | { "type": "seek_cancelled" } | { "type": "said", room: string, seat: Seat, phrase: Phrase, } | { "type": "left", room: string, } | { "type": "games", games: Array<GameSummary>,
/**
 * Send it as `before` for the next page; `null` on the last.
 */
next: string | null, } | { "type": "review", game: string, report: Report,
/**
 * `null` until `report.left` is 0.
 */
debrief: DebriefView | null, } | { "type": "analysis" } & Analysis | { "type": "hint", room: string, round: number, ply: number, advice: Advice | null,
/**
 * What the first choice leads to.
 */
idea: IdeaView | null, } | { "type": "tournament_created", tournament: string,
/**
 * The organiser's secret. The server keeps only its hash, and can't say it again.
 */
key: string, } | { "type": "tournament" } & TournamentView | { "type": "tournament_left", tournament: string, } | { "type": "tournament_deleted", tournament: string, } | { "type": "entered", tournament: string, entrant: number, } | { "type": "organised", tournament: string, } | { "type": "tournaments", tournaments: Array<TournamentSummary>, } | { "type": "tournament_list", tournaments: Array<ListedTournament>, } | { "type": "entrant_released", tournament: string, } | { "type": "scorecard", lines: Array<ScoreLine>, } | { "type": "pong" } | { "type": "error" } & Refusal | { "type": "done", id: RequestId, } | { "type": "me" } & Me | { "type": "opponents", opponents: Array<Opponent>, } | { "type": "room_cancelled", room: string, } | { "type": "blocked", player: string, on: boolean, } | { "type": "blocks", players: Array<Person>, } | { "type": "reported" } | { "type": "token_replaced", token: string, } | { "type": "transfer_code", code: string, expires_in_ms: number, } | { "type": "transferred", token: string, player: Person, } | { "type": "my_data", data: MyData, next: string | null, } | { "type": "push_key",
/**
 * The site's public VAPID key, in base64url.
 */
key: string, } | { "type": "push_subscribed" } | { "type": "push_unsubscribed" } | { "type": "looking", looking: boolean, } | { "type": "progress", progress: Progress, } | { "type": "lesson_noted" } | { "type": "tried", result: TryResult, progress: Progress, } | { "type": "practice",
/**
 * `null` when none is due.
 */
mistake: Mistake | null, } | { "type": "progress_imported" } | { "type": "class_created" } & ClassLink | { "type": "class", view: ClassView, } | { "type": "grid", homework: Array<Homework>,
/**
 * Those who have left have none.
 */
rows: Array<GridRow>, } | { "type": "season", season: Season, } | { "type": "class_tournament_created", tournament: string, } | { "type": "class_deleted" } | { "type": "card", card: CardView, } | { "type": "card_used", token: string, player: Person, } | { "type": "card_linked" } | { "type": "card_unlinked" } | { "type": "my_class", class: MyClass | null, };

export type SkippedRow = {
/**
 * As a spreadsheet numbers it.
 */
row: number, text: string, };

export type Standing = { lessons: number,
/**
 * The highest that has been beaten.
 */
rung: Rung | null, puzzles: number,
/**
 * The level of the puzzles that fit the player.
 */
puzzle_level: number,
/**
 * Mistakes that no longer come back.
 */
learned: number, };

export type Status = "waiting" | "playing" | "finished";

/**
 * One sowing: lift the pit, drop a stone in each hole of `path`, empty `taken` into the store, then `sweep`.
 */
export type Steps = { seat: Seat, pit: Pit, again: boolean,
/**
 * The stones captured, without the final sweep.
 */
captured: number, path: Array<Hole>, rule: CaptureRule | null, taken: Array<Hole>, sweep: Sweep | null, };

export type Stuck = { "on": "lesson", lesson: string, misses: number, } | { "on": "rung", rung: Rung, losses: number, } | { "on": "puzzles", missed: number, of: number, };

/**
 * The last row's way into a store at the end of the game.
 */
export type Sweep = {
/**
 * Whose row it was.
 */
from: Seat,
/**
 * Whose store it went to.
 */
to: Seat, stones: number, };

/**
 * The plies that one player should look at.
 */
export type Takeaway = {
/**
 * Up to three, the main one first.
 */
mistakes: Array<number>,
/**
 * A move of the player's first turn that only very strong play punishes.
 */
opening: number | null, well_done: Praise | null, };

export type Task = { "kind": "lessons", lessons: Array<string>, } | { "kind": "puzzles", count: number, } | { "kind": "rung", rung: Rung, };

/**
 * What a puzzle teaches, in teaching order.
 */
export type Theme = "free_turns" | "even" | "across" | "defence" | "trap" | "ending";

/**
 * Each is a field of `EntrantView`.
 */
export type TieBreak = "direct_encounter" | "buchholz" | "sonneborn_berger" | "sets";

export type TokenOwner = { "status": "known", player: Person, } | { "status": "replaced" } | { "status": "deleted" } | { "status": "unknown" };

/**
 * `POST /api/device/players` takes a list of these, and answers with a `TokenOwner` for each.
 */
export type TokenQuery = { token: string,
/**
 * Whose the token was, if that is known. Without it, a dead token is only `unknown`.
 */
id?: string, };

/**
 * What an organiser can do. Sending one twice does no harm. `round`, `board` and `entrant` count from 1.
 */
export type TournamentChange = { "do": "configure", settings: TournamentSettings, } | { "do": "add_entrants",
/**
 * 1 to 60 characters each. Two may be the same.
 */
names: Array<string>,
/**
 * Any random text of up to 64 bytes. A batch that was already added is not added again.
 */
batch: string, } | { "do": "enrol", entrants: Array<NewEntrant>, batch: string, } | { "do": "rename", entrant: number, name: string, } | { "do": "set_details", entrant: number, school?: string, category?: string, } | { "do": "set_school_rules", rules: SchoolRules, } | { "do": "set_withdrawn", entrant: number, withdrawn: boolean, } | { "do": "remove", entrant: number, } | { "do": "start_round", round: number,
/**
 * Played on wooden boards: no rooms are opened, and the organiser enters every result.
 */
wooden?: boolean, } | { "do": "cancel_round", round: number, } | { "do": "set_result", round: number, board: number, result: BoardResult | null, } | { "do": "set_match_result", round: number, board: number, entrants: BySeat<number>, result: BoardResult | null, } | { "do": "set_finished", finished: boolean, } | { "do": "delete" };

export type TournamentEntry = { tournament: string, title: string,
/**
 * The player's name in its list.
 */
entered_as: string, school: string | null, category: string | null, };

/**
 * What the organiser chooses. `format`, `variant` and `sets` are fixed once the first round has started.
 */
export type TournamentSettings = {
/**
 * 1 to 80 characters.
 */
name: string, format: Format, variant: Variant,
/**
 * Of each match: 1, 3 or 5.
 */
sets: number,
/**
 * The move clock.
 */
move_seconds: number,
/**
 * Of a Swiss, 1 to 15; `null` for as many as it takes to find one winner.
 */
rounds: number | null,
/**
 * Whether anyone with the tournament's code may enter. Personal codes always work.
 */
open: boolean, };

export type TournamentStatus = "entering" | "playing" | "between_rounds" | "finished";

/**
 * A tournament that the player is in.
 */
export type TournamentSummary = { tournament: string, name: string, };

/**
 * The whole state of a tournament. A later frame replaces an earlier one.
 */
export type TournamentView = {
/**
 * The receiver's `entrant`, if they are one.
 */
you: number | null,
/**
 * Set if the receiver was an entrant, and the organiser removed them.
 */
removed?: boolean,
/**
 * The code.
 */
tournament: string,
/**
 * Whether this socket follows with the key.
 */
organiser: boolean,
/**
 * Whether `entrants` and each round's `boards` hold only the receiver, their opponents and their own boards.
 */
brief: boolean,
/**
 * Whether it was made from classes, whose keys are its organiser's keys.
 */
for_classes: boolean, settings: TournamentSettings, status: TournamentStatus,
/**
 * Whether `enter_tournament` would take a new name now.
 */
can_enter: boolean,
/**
 * How many entrants there are, not counting those removed.
 */
entered: number,
/**
 * How many rounds there will be in all, if nobody else comes or goes.
 */
planned_rounds: number,
/**
 * In a knockout that has begun, the round that is its final, whether or not it gets that far.
 */
final_round: number | null,
/**
 * Whether `set_finished` ended it, and so can take that back.
 */
ended_early: boolean,
/**
 * False if it was started by a release whose standings ignored unplayed rounds. It keeps those rules.
 */
by_the_book: boolean,
/**
 * What parts entrants on the same points, in order.
 */
tie_breaks: Array<TieBreak>, school_rules: SchoolRules,
/**
 * The schools' standings over all entrants, and then in each category; best first. Empty in a brief view.
 */
schools: Array<SchoolView>,
/**
 * The standings, best first.
 */
entrants: Array<EntrantView>,
/**
 * Every round that has started; the last is the current one.
 */
rounds: Array<RoundView>, };

/**
 * What became of one try at a puzzle.
 */
export type TryResult = "wrong" | "solved" | "learned";

/**
 * By how many stones one side finishes ahead, if both play their best from here.
 */
export type Value = { margin: number,
/**
 * Whether the margin is exact. If not, it is an estimate.
 */
proven: boolean, };

/**
 * A rule set.
 */
export type Variant = "mangala" | "kalah" | "kalah-strict";

export type Verdict = { grade: Grade,
/**
 * How far the move's margin falls short of the best.
 */
loss: number,
/**
 * Whether both margins are proven, and so the loss.
 */
proven: boolean, fault: Fault | null, };

export type Welcome = { protocol: number,
/**
 * The secret that makes a later socket the same player.
 */
token: string, player: Person,
/**
 * Where the player has a seat in a waiting or running game, newest first.
 */
rooms: Array<string>,
/**
 * The site's address for links, ending in a slash, if its host has set one.
 */
public_url: string | null,
/**
 * An address that other devices can open, for a page that was itself opened at `localhost`.
 */
network_url: string | null,
/**
 * The move clock of a room whose host chooses none.
 */
move_seconds: number,
/**
 * Whether the site sends Web Push.
 */
push: boolean, name_is: NameKind,
/**
 * Present for someone in a class.
 */
pupil?: Membership, };

/**
 * A win earns three stars, less one for any hints and one for any take-backs.
 */
export type Win = { game: string, stars: number, hinted: boolean, took_back: boolean, };
