// The rules, as the events that each move causes: game.md.
import { deck, shuffle } from './shuffle.js';

const fourOnos = (cards) => cards?.filter((card) => card === 'ono').length === 4;

function actsAs({ rules, total }, move) {
  if (move === 'redraw') return '0';
  if (move === 'ono' && rules.ono_on_tens && total % 10 === 0) return rules.edition === 'modern' ? '0' : 'hold';
  return move;
}

function totalAfter(board, move) {
  const acts = actsAs(board, move);
  const total = acts === 'ono' ? 99 : board.total + (Number(acts) || 0);
  return board.rules.edition === 'modern' ? Math.max(0, total) : total;
}

/** `board` is anything with `rules`, `total` and `owed`. */
export function legalMoves(board, cards) {
  const { edition } = board.rules;
  const moves = cards.filter((card) => {
    if (edition !== 'classic' && actsAs(board, card) === 'ono') return false;
    return edition === 'modern' ? totalAfter(board, card) < 99 : !(card === 'double' && board.owed === 2);
  });
  return edition === 'modern' && fourOnos(cards) ? [...moves, 'redraw'] : moves;
}

/** Spends the biggest number that is safe, which keeps the cards that add nothing for when the total is high. */
export function chooseMove(board, cards) {
  const worth = (move) => (totalAfter(board, move) >= 99 ? -Infinity : totalAfter(board, move) + (move === 'ono' ? 99 : 0));
  return legalMoves(board, cards).reduce((best, move) => (best && worth(best) >= worth(move) ? best : move), null);
}

/** Who wins a match that has run to its end. */
export function winners({ rules, standings, result }) {
  const seats = [...standings.keys()];
  const stillIn = seats.filter((seat) => !standings[seat].out);
  if (rules.match === 'single') return stillIn.filter((seat) => seat !== result?.loser);
  const rivals = stillIn.length ? stillIn : seats.filter((seat) => result?.hands[seat]);
  const lead = (a, b) => standings[b].score - standings[a].score || standings[a].tokens - standings[b].tokens;
  return rivals.filter((seat) => rivals.every((other) => lead(seat, other) >= 0));
}

/** One hand with every card known. Each action gives the events that it causes, or null if it is not allowed. */
export class Hand {
  total = 0;
  direction = 1;
  owed = 1;
  turn = null;
  mayDraw = null;
  discards = [];
  reshuffles = 0;

  constructor({ rules, standings, leader }, seed) {
    Object.assign(this, { rules, seed, leader, standings: structuredClone(standings) });
    this.pile = shuffle(deck(rules.edition), seed, 0);
    this.held = standings.map(({ out }) => (out ? null : this.pile.splice(0, 4)));
    this.missed = standings.map(() => 0);
  }

  deal() {
    this.turn = this.#stuck() >= 0 ? null : this.#next(this.leader - 1);
    return [{ type: 'dealt', turn: this.turn }, ...this.judge()];
  }

  play(seat, move) {
    if (seat !== this.turn || !legalMoves(this, this.held[seat]).includes(move)) return null;
    const { edition, hold_deflects, manual_draw } = this.rules;
    const acts = actsAs(this, move);
    const cards = move === 'redraw' ? this.held[seat].splice(0) : this.held[seat].splice(this.held[seat].indexOf(move), 1);
    const played = (drew, reshuffled) =>
      ({ type: 'played', seat, move, total: this.total, turn: this.turn, direction: this.direction, owed: this.owed, drew, reshuffled });
    this.discards.push(...cards);
    this.total = totalAfter(this, move);
    if (this.mayDraw !== null) this.missed[this.mayDraw]++;
    if (this.total >= 99) {
      [this.turn, this.owed] = [null, 1];
      return [played(false, false), this.#end('reached_99', seat)];
    }
    const reshuffled = !manual_draw && this.#take(seat, cards.length);
    this.mayDraw = manual_draw ? seat : null;
    if (acts === 'reverse' && this.#seatsIn() > 2) this.direction *= -1;
    const deflects = acts === 'reverse' || (acts === 'hold' && hold_deflects) || (acts === 'double' && edition === 'modern');
    if (this.owed === 2 && !deflects) this.owed = 1;
    else [this.turn, this.owed] = [this.#next(seat), this.owed === 2 || acts === 'double' ? 2 : 1];
    if (this.#stuck() >= 0) this.turn = null;
    return [played(!manual_draw, reshuffled), ...this.judge()];
  }

  draw(seat) {
    if (seat !== this.mayDraw) return null;
    this.mayDraw = null;
    return [{ type: 'drew', seat, reshuffled: this.#take(seat, 1) }, ...this.judge()];
  }

  judge() {
    if (this.#stuck() >= 0) return [this.#end('four_onos', this.#stuck())];
    const events = [];
    while (this.turn !== null && this.turn !== this.mayDraw && !legalMoves(this, this.held[this.turn]).length) {
      const seat = this.turn;
      if (this.rules.edition !== 'modern') return [this.#end('no_move', seat)];
      this.standings[seat].out = true;
      [this.turn, this.owed] = [this.#seatsIn() > 1 ? this.#next(seat) : null, 1];
      events.push({ type: 'dropped_out', seat, turn: this.turn });
      if (this.turn === null) events.push(this.#end('last_one', null));
    }
    return events;
  }

  #stuck = () => (this.rules.edition === 'computer' ? this.held.findIndex(fourOnos) : -1);

  #seatsIn = () => this.standings.filter(({ out }) => !out).length;

  #next(seat) {
    const seats = this.standings.length;
    const order = this.standings.map((_, step) => (seat + (step + 1) * this.direction + seats) % seats);
    return order.find((other) => !this.standings[other].out) ?? null;
  }

  #take(seat, count) {
    const short = this.pile.length < count;
    if (short) this.pile.push(...shuffle(this.discards.splice(0), this.seed, ++this.reshuffles));
    this.held[seat].push(...this.pile.splice(0, count));
    return short;
  }

  #end(ending, loser) {
    const { match, score_limit, minus_ten_points } = this.rules;
    const value = (card) => ({ '-10': minus_ten_points, ono: 20, hold: 15, reverse: 15, double: 15 })[card] ?? Number(card);
    const points = this.held.map((cards, seat) => (match !== 'score' || !cards ? 0
      : cards.reduce((sum, card) => sum + value(card), 15 * this.missed[seat] + (seat === loser ? 25 : 0))));
    this.standings.forEach((standing, seat) => {
      standing.score += points[seat];
      if (match === 'score' && standing.score > score_limit) standing.out = true;
      if (match !== 'tokens' || seat !== loser) return;
      if (standing.tokens > 0) standing.tokens--;
      else standing.out = true;
    });
    [this.turn, this.mayDraw] = [null, null];
    return { type: 'hand_ended', ending, loser, hands: this.held, points, standings: this.standings };
  }
}
