// Which frame answers which request. It holds only types, so no page loads it.

/** @import { ClientMessage, ServerMessage } from "protocol" */

/**
 * List a request here once the client reads its answer.
 * @typedef {object} AnswerTypes
 * @property {"room"} challenge
 * @property {"class"} change_class
 * @property {"renamed"} clear_name
 * @property {"class_created"} create_class
 * @property {"class_tournament_created"} create_class_tournament
 * @property {"room"} create_room
 * @property {"tournament_created"} create_tournament
 * @property {"transfer_code"} create_transfer_code
 * @property {"my_data"} download_my_data
 * @property {"renamed"} draw_alias
 * @property {"entered"} enter_tournament
 * @property {"class"} get_class
 * @property {"grid"} get_grid
 * @property {"practice"} get_practice
 * @property {"progress"} get_progress
 * @property {"season"} get_season
 * @property {"room"} join
 * @property {"room" | "seeking"} keep_seeking
 * @property {"tournament_list"} list_tournaments
 * @property {"blocks"} my_blocks
 * @property {"my_class"} my_class
 * @property {"games"} my_games
 * @property {"opponents"} my_opponents
 * @property {"tournaments"} my_tournaments
 * @property {"room"} play_bot
 * @property {"room"} play_local
 * @property {"room"} play_rung
 * @property {"push_key"} push_key
 * @property {"card"} read_card
 * @property {"scorecard"} scorecard
 * @property {"renamed"} set_private_name
 * @property {"tried"} try_practice
 * @property {"tried"} try_puzzle
 * @property {"card_used"} use_card
 * @property {"transferred"} use_transfer_code
 */

/**
 * @template {ClientMessage} Message
 * @typedef {Message["type"] extends keyof AnswerTypes
 *   ? Extract<ServerMessage, { type: AnswerTypes[Message["type"]] }>
 *   : ServerMessage} AnswerTo
 */

export {};
