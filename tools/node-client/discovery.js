// Browsing by mDNS: discovery.md.
import { randomInt } from 'node:crypto';
import { BlockList } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import multicastDns from 'multicast-dns';

const SERVICE = '_ono99lan._tcp.local';
const ROUND_MS = 150;
// A host that has just multicast keeps quiet for a second, and passes over a question that is repeated meanwhile.
const MOST_ROUNDS = 10;

function ownSubnets(only) {
  const subnets = new BlockList();
  for (const { family, address, cidr } of Object.values(networkInterfaces()).flat()) {
    if (family === 'IPv4' && cidr && (!only || address === only)) subnets.addSubnet(address, Number(cidr.split('/')[1]));
  }
  if (only && !subnets.rules.length) throw new Error(`This computer has no IPv4 address ${only}.`);
  return subnets;
}

/** The id in a TXT record, if it is worth dialling. */
export function tableOf(items, wanted) {
  const { id = '', v = '1', name, locked, lost } = Object.fromEntries(items.map((item) => String(item).split(/=(.*)/s)));
  if (wanted) return (lost ?? id).toLowerCase() === wanted.toString('hex') ? wanted : null;
  return /^[0-9a-f]{32}$/i.test(id) && name !== undefined && v.split(',').includes('1') && locked !== '1' ? Buffer.from(id, 'hex') : null;
}

/** Asks once, and gives `{host, port, id}` for each address of each open table that answers; or of the `wanted` one and its stranded players. */
export async function browse(localAddress, wanted) {
  const subnets = ownSubnets(localAddress);
  // A socket that is bound to one address gets no multicast, so bind to all and filter by sender.
  const mdns = multicastDns({ interface: localAddress, bind: '0.0.0.0' });
  // A question from another port is answered at once, even by a host that has just multicast.
  const direct = multicastDns({ interface: localAddress, port: 0 });
  const records = [];
  let failure;
  mdns.on('error', (error) => { failure = error; });
  for (const socket of [mdns, direct]) {
    socket.on('response', ({ answers, additionals }, sender) => {
      if (!localAddress || subnets.check(sender.address)) records.push(...[...answers, ...additionals].filter(({ ttl }) => ttl > 0));
    });
  }
  const known = (type, name) => records.filter((r) => r.type === type && r.name.toLowerCase() === name.toLowerCase()).map((r) => r.data);
  const instances = () => [...new Set(known('PTR', SERVICE))];
  // A host need not put all four records in one answer, so whatever is missing is asked for.
  const ask = async (types, names) => {
    const questions = names.flatMap((name) => types.filter((type) => !known(type, name).length).map((type) => ({ name, type })));
    if (!questions.length) return;
    mdns.query(questions);
    for (let round = 0; round < MOST_ROUNDS && questions.some(({ name, type }) => !known(type, name).length); round++) await sleep(ROUND_MS);
  };
  // The id makes it differ from any other, since a host passes over a packet that it has just seen.
  direct.query({ id: randomInt(1, 65536), questions: [{ name: SERVICE, type: 'PTR' }] }, { port: 5353 });
  await ask(['PTR'], [SERVICE]);
  await ask(['SRV', 'TXT'], instances());
  await ask(['A'], instances().flatMap((name) => known('SRV', name)).map(({ target }) => target));
  mdns.destroy();
  direct.destroy();
  if (failure) throw new Error(`Browsing by mDNS failed with ${failure.code}.`);

  return instances().flatMap((name) => {
    const server = known('SRV', name).at(-1);
    const id = tableOf(known('TXT', name).at(-1) ?? [], wanted);
    return server?.port && id ? [...new Set(known('A', server.target))].map((host) => ({ host, port: server.port, id })) : [];
  }).sort((a, b) => subnets.check(b.host) - subnets.check(a.host));
}
