// What the laptop sends and takes. A test checks what `phone_state.py` makes against these.

/** @typedef {{card: string, name: string}} Card */
/** @typedef {Card & {outcome: string, kind: string}} HeldCard */
/** @typedef {{do: string, arguments?: Record<string, unknown>, sure?: boolean}} Command */
/** @typedef {{label: string, isMain: boolean, dialog: string | null, command: Command}} Offer */
/** @typedef {{title: string, text: string, answers: Offer[], decline: string, cautious: boolean, wantsTotal: boolean, onDecline: Command | null}} Question */
/** @typedef {{id: number, text: string, tone: string}} LogLine */
/** @typedef {{id: number, name: string, words: string, own: boolean}} ChatLine */
/** @typedef {{shape: string, colour: string}} Emblem */
/** @typedef {{name: string, text: string, buttons: Offer[]}} Person */
/** @typedef {{label: string, help: string, value: string, steps: Command[]}} OptionRow */
/** @typedef {{code: string[], place: string, invitation: string, others: string}} Invitation */
/** @typedef {{heading: string, paragraphs: string[]}} Section */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} about All that there is to say of them, for a screen reader.
 * @property {number | null} tokens
 * @property {string} standing
 * @property {Card | null} last
 * @property {string} note
 * @property {number} cards How many they hold.
 * @property {number} wins
 * @property {boolean} ready
 * @property {boolean} away
 * @property {boolean} out
 * @property {boolean} onTurn
 */

/** @typedef {{seat: number, cards: Card[], mark: string, look: string, points: string}} ResultRow */
/** @typedef {{title: string, why: string, rows: ResultRow[]}} Results */

/** @typedef {{value: number, height: number, look: string}} Bar */
/** @typedef {{seat: number, place: string, note: string, said: string, won: boolean, bars: (Bar | null)[]}} EndingRow */

/** @typedef {{title: string, rows: {place: number, name: string, points: string}[]}} Series */

/**
 * @typedef {object} Ending
 * @property {string} title
 * @property {boolean} hasWinner
 * @property {EndingRow[]} rows
 * @property {string} chartTitle
 * @property {string} chartSaid
 * @property {Bar[]} totals Those of a single hand, whose rows have no bars.
 * @property {string[]} highlights
 * @property {string} lastHand
 */

/**
 * @typedef {object} Table
 * @property {"table"} kind
 * @property {string} title
 * @property {string} subtitle
 * @property {string} summary
 * @property {Series | null} series
 * @property {"lobby" | "playing" | "between" | "over"} phase
 * @property {number | null} seat
 * @property {string} name The one that this person asked for.
 * @property {boolean} watch
 * @property {[number, number, number, string[]]} turn Names this chance to play.
 * @property {boolean} mayPlay
 * @property {string} deal Names this hand.
 * @property {number} move
 * @property {number} ownMoves In this hand. One view may stand for several moves.
 * @property {number | null} mover
 * @property {string} banner
 * @property {"calm" | "turn" | "won" | "alarm"} tone
 * @property {string} advice
 * @property {number | null} seconds
 * @property {number} total
 * @property {number} limit
 * @property {string} mood
 * @property {string} room
 * @property {number} direction
 * @property {string} way
 * @property {string} owed
 * @property {Card | null} discard
 * @property {string} pile
 * @property {Player[]} players
 * @property {HeldCard[]} hand
 * @property {Offer[]} buttons
 * @property {Offer[]} menu
 * @property {Offer[]} presets
 * @property {Offer[]} settings The last items of the menu.
 * @property {boolean} isIdle The host has let a bot play this seat, until it is tapped.
 * @property {Results | null} results
 * @property {Ending | null} ending
 * @property {Review | null} review
 * @property {LogLine[]} log
 * @property {ChatLine[]} chat
 * @property {string[]} muted
 * @property {{what: string, index: number, note: string} | null} practice With one, the hand on show is not the table's.
 * @property {LogLine | null} news
 * @property {Question | null} question One that the table puts by itself.
 * @property {string | null} hinted
 * @property {number} rings
 * @property {object | null} receipt
 * @property {string[]} laptops
 * @property {boolean} [isLast] The table has closed, and this is how the match ended.
 */

/**
 * @typedef {object} Choice
 * @property {number} index
 * @property {string} title
 * @property {string} hand
 * @property {number} total
 * @property {string} mood
 * @property {(HeldCard & {cost: string, isPlayed: boolean, isBest: boolean})[]} cards
 * @property {boolean} isMistake
 * @property {string} verdict
 * @property {string} said What is drawn, for a screen reader.
 * @property {string} why
 */

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {string} verdict
 * @property {string} momentsTitle
 * @property {Choice[]} moments
 * @property {number} choices
 * @property {string} accountTitle
 * @property {string[]} account
 * @property {string} courseTitle
 * @property {{ahead: number, moment: number | null}[]} course
 * @property {string} ahead
 * @property {string} behind
 * @property {string} notes
 * @property {string} risk
 */

/**
 * @typedef {object} Message
 * @property {"waiting" | "lost" | "replaced" | "elsewhere" | "left" | "givenAway" | "adjourned" | "over"} kind
 * @property {string} text
 * @property {string[]} [laptops]
 */

/** @typedef {{needsName: true, title: string, late: string}} NameRequest */

/**
 * @typedef {object} Wording
 * @property {Record<string, string>} words
 * @property {{label: string, text: string, sign: string}[]} phrases
 * @property {Emblem[]} emblems
 * @property {number} nameChars
 * @property {number} chatChars
 * @property {string} language The code of the one that the words are in.
 * @property {Record<string, string>} languages Each one's own name, by its code.
 */

export {};
