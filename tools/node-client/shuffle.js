// Commitments, the seed and the shuffle: deal.md.
import { sha256 } from './keys.js';

export const DEALER = 255;
const ORDER = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '-10', 'hold', 'reverse', 'double', 'ono'];
const CLASSIC = [0, 0, 3, 3, 3, 3, 3, 3, 3, 3, 10, 4, 4, 6, 2, 4];
const MODERN = [8, 6, 6, 6, 6, 6, 6, 6, 6, 6, 10, 10, 0, 10, 10, 10];
const u32 = (n) => [n >>> 24, n >>> 16, n >>> 8, n].map((byte) => byte & 255);

export const deck = (edition) => ORDER.flatMap((card, i) => Array((edition === 'modern' ? MODERN : CLASSIC)[i]).fill(card));
export const commitment = (tableId, deal, seat, contribution) => sha256('ono99lan/1 commit\0', tableId, u32(deal), [seat], contribution);
export const seedOf = (dealer, contributions) => sha256('ono99lan/1 seed\0', dealer, ...contributions);

function* stream(seed, number) {
  for (let block = 0; ; block++) yield* sha256(seed, u32(number), u32(block));
}

export function shuffle(cards, seed, number) {
  const pile = cards.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
  const bytes = stream(seed, number);
  for (let i = pile.length - 1; i > 0; i--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % (i + 1)));
    const j = byte % (i + 1);
    [pile[i], pile[j]] = [pile[j], pile[i]];
  }
  return pile;
}
