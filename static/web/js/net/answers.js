// Which frame answers which request. It holds only types, so no page loads it.

/** @import { ClientMessage, ServerMessage } from "protocol" */

/**
 * List a request here once the client reads its answer.
 * @typedef {object} AnswerTypes
 * @property {"room"} challenge
 * @property {"renamed"} clear_name
 * @property {"room"} create_room
 * @property {"tournament_created"} create_tournament
 * @property {"transfer_code"} create_transfer_code
 * @property {"my_data"} download_my_data
 * @property {"renamed"} draw_alias
 * @property {"entered"} enter_tournament
 * @property {"practice"} get_practice
 * @property {"progress"} get_progress
 * @property {"room"} join
 * @property {"room" | "seeking"} keep_seeking
 * @property {"tournament_list"} list_tournaments
 * @property {"blocks"} my_blocks
 * @property {"games"} my_games
 * @property {"opponents"} my_opponents
 * @property {"tournaments"} my_tournaments
 * @property {"room"} play_bot
 * @property {"room"} play_local
 * @property {"room"} play_rung
 * @property {"push_key"} push_key
 * @property {"scorecard"} scorecard
 * @property {"renamed"} set_private_name
 * @property {"tried"} try_practice
 * @property {"tried"} try_puzzle
 * @property {"transferred"} use_transfer_code
 */

/**
 * @template {ClientMessage} Message
 * @typedef {Message["type"] extends keyof AnswerTypes
 *   ? Extract<ServerMessage, { type: AnswerTypes[Message["type"]] }>
 *   : ServerMessage} AnswerTo
 */

export {};
