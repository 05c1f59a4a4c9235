// Which frame answers which request. It holds only types, so no page loads it.

/** @import { ClientMessage, ServerMessage } from "protocol" */

/**
 * List a request here once the client reads its answer.
 * @typedef {object} AnswerTypes
 * @property {"room"} create_room
 * @property {"tournament_created"} create_tournament
 * @property {"entered"} enter_tournament
 * @property {"games"} my_games
 * @property {"tournaments"} my_tournaments
 * @property {"room"} play_bot
 * @property {"room"} play_local
 * @property {"push_key"} push_key
 * @property {"renamed"} rename
 * @property {"room" | "seeking"} seek
 */

/**
 * @template {ClientMessage} Message
 * @typedef {Message["type"] extends keyof AnswerTypes
 *   ? Extract<ServerMessage, { type: AnswerTypes[Message["type"]] }>
 *   : ServerMessage} AnswerTo
 */

export {};
