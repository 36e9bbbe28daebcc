// The verdict on a finished hand: deal.md, "Checking a hand".
import { isDeepStrictEqual as same } from 'node:util';
import { fold, seatOf } from './events.js';
import { Hand } from './game.js';
import { DEALER, commitment, seedOf } from './shuffle.js';

const CARD_EVENTS = ['dealt', 'played', 'drew', 'dropped_out', 'hand_ended'];
const rising = (shares) => shares.every(({ seat }, i) => i === 0 || seat > shares[i - 1].seat);

/** What is wrong with the logged hand, or null. */
function replay(entries, seed, receipts) {
  let table = null;
  let hand = null;
  for (const { n, events } of entries) {
    const logged = events.filter(({ type }) => CARD_EVENTS.includes(type));
    const expected = [];
    for (const event of events) {
      let caused = [];
      if (hand) hand.standings = structuredClone(table.board.standings); // Tokens may be given in mid-hand.
      if (event.type === 'dealt') caused = !hand && (hand = new Hand(table.board, seed)).deal();
      else if (event.type === 'played') caused = hand?.play(event.seat, event.move);
      else if (event.type === 'drew') caused = hand?.draw(event.seat);
      if (!caused) return `Entry ${n} has a deal or a move that the rules do not allow.`;
      expected.push(...caused);
      table = fold(table, event);
    }
    if (!same(logged, expected)) return `Entry ${n} should have been ${JSON.stringify(expected)}, and was ${JSON.stringify(logged)}.`;
    if (receipts.some((r) => r.n === n && !same(r.cards, hand?.held[r.seat] ?? []))) {
      return `The receipt for entry ${n} holds other cards than the deck gives.`;
    }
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
  // Repeating or reordering the shares would let a host choose among decks.
  if (![committed.commitments, opened.contributions].every(rising)) return mismatch('The seats of the deal are out of order.');

  const { table } = events[0];
  const promised = [{ seat: DEALER, value: committed.dealer }, ...committed.commitments];
  const given = [{ seat: DEALER, value: revealed.contribution }, ...opened.contributions];
  const kept = ({ seat, value }) => same(promised.find((share) => share.seat === seat)?.value, commitment(table.id, entries[0].n, seat, value));
  if (!given.every(kept)) return mismatch('A contribution does not give its commitment.');

  const fault = replay(entries, seedOf(revealed.contribution, opened.contributions.map(({ value }) => value)), receipts);
  if (fault) return mismatch(fault);
  if (given.length < promised.length) return unchecked('A commitment was never opened.');
  const seat = seatOf(table, key);
  if (seat >= 0 && !given.some((share) => same(share, { seat, value: own.contribution }))) return unchecked('Our contribution was left out.');
  if (own.abandoned) return unchecked('An earlier deal of this hand was abandoned.');
  return { verdict: 'verified' };
}
