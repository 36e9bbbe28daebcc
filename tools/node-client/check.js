// The verdict on a finished hand: deal.md, "Checking a hand".
import { isDeepStrictEqual as same } from 'node:util';
import { fold, seatOf } from './events.js';
import { Hand } from './game.js';
import { DEALER, commitment, seedOf } from './shuffle.js';

const CARD_EVENTS = ['dealt', 'played', 'drew', 'dropped_out', 'hand_ended'];

/** What is wrong with the logged hand, or null. */
function replay(entries, seed, receipts) {
  let table = null;
  let hand = null;
  for (const { term, n, events } of entries) {
    const logged = events.filter(({ type }) => CARD_EVENTS.includes(type));
    const expected = [];
    for (const event of events) {
      let caused = [];
      if (event.type === 'dealt') caused = (hand = new Hand(table.board, seed)).deal();
      else if (event.type === 'played') caused = hand?.play(event.seat, event.move);
      else if (event.type === 'drew') caused = hand?.draw(event.seat);
      if (!caused) return `Entry ${n} has a move that the rules do not allow.`;
      expected.push(...caused);
      table = fold(table, event);
      // Tokens may be given in the middle of a hand, and its result has to show them.
      if (event.type === 'tokens_given' && hand) hand.standings[event.seat].tokens = table.board.standings[event.seat].tokens;
    }
    if (!same(logged, expected)) return `Entry ${n} should have been ${JSON.stringify(expected)}, and was ${JSON.stringify(logged)}.`;
    if (receipts.some((r) => r.term === term && r.n === n && !same(r.cards, hand?.held[r.seat]))) {
      return `The receipt for entry ${n} holds other cards than the deck gives.`;
    }
    if (logged.at(-1)?.type === 'hand_ended') break;
  }
  return null;
}

/**
 * `entries` is the log from its latest snapshot. `own` is what the guest did in this deal, if anything: its `contribution`, the
 * `committed` event that it opened for, and whether it had opened in an `abandoned` deal of the same hand.
 */
export function checkHand(entries, key, receipts, own = {}) {
  const events = entries.flatMap((entry) => entry.events);
  const [committed, opened, revealed] = ['committed', 'opened', 'revealed'].map((type) => events.findLast((event) => event.type === type));
  const unchecked = (why) => ({ verdict: 'unchecked', why });
  const mismatch = (why) => ({ verdict: 'mismatch', why });
  if (events.some(({ type, whole }) => type === 'took_over' && !whole)) return unchecked('A new host dealt some cards again.');
  if (!committed || !opened || !revealed) return unchecked('Part of the deal is not in the log.');
  if (own.committed && !same(own.committed, committed)) return mismatch('The commitments changed after they were opened.');

  const { table } = events[0];
  const promised = [{ seat: DEALER, value: committed.dealer }, ...committed.commitments];
  const given = [{ seat: DEALER, value: revealed.contribution }, ...opened.contributions];
  const kept = ({ seat, value }) => same(promised.find((share) => share.seat === seat)?.value, commitment(table.id, entries[0].n, seat, value));
  if (!given.every(kept)) return mismatch('A contribution does not give its commitment.');
  // Repeating or reordering the shares would let a host choose among decks.
  if (opened.contributions.some(({ seat }, i, all) => i > 0 && seat <= all[i - 1].seat)) return mismatch('The contributions are out of order.');

  const fault = replay(entries, seedOf(revealed.contribution, opened.contributions.map(({ value }) => value)), receipts);
  if (fault) return mismatch(fault);
  if (given.length < promised.length) return unchecked('A commitment was never opened.');
  const seat = seatOf(table, key);
  if (seat >= 0 && !given.some((share) => same(share, { seat, value: own.contribution }))) return unchecked('Our contribution was left out.');
  if (own.abandoned) return unchecked('An earlier deal of this hand was abandoned.');
  return { verdict: 'verified' };
}
