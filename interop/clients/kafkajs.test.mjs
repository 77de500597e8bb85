// Messages exchanged with @kafkajs/confluent-schema-registry.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { test } from 'node:test'

const { INTEROP_BINARY, INTEROP_PACKAGES, INTEROP_URL } = process.env
// The package is installed outside the repository, where `import` does not look.
const { SchemaRegistry } = createRequire(`${INTEROP_PACKAGES}/`)('@kafkajs/confluent-schema-registry')

// A new one each time, so that schemas come from the server and not from a client's cache.
const client = () => new SchemaRegistry({ host: INTEROP_URL, retry: { retries: 0 } })
const read = (name) => readFileSync(new URL(`schemas/${name}`, import.meta.url), 'utf8')
const plain = (value) => JSON.parse(JSON.stringify(value))
const message = (args, input) =>
  execFileSync(INTEROP_BINARY, ['message', ...args, '--registry', INTEROP_URL], { input, stdio: 'pipe' })
const encode = (value, ...args) => message(['encode', ...args], JSON.stringify(value))
const decode = (bytes, ...args) => JSON.parse(message(['decode', ...args], bytes))

async function register(subject, type, schema, name, referenced) {
  await client().register({ type, schema: referenced }, { subject: `${subject}-money` })
  const references = [{ name, subject: `${subject}-money`, version: 1 }]
  return (await client().register({ type, schema, references }, { subject })).id
}

test('Avro, with a reference', async () => {
  const id = await register('node-avro', 'AVRO', read('order.avsc'), 'shop.Money', read('money.avsc'))
  // This client leaves logical types bare, and refuses a long that a double may have rounded.
  const common = { id: '123e4567-e89b-12d3-a456-426614174000', serials: [-1, 2 ** 52], notes: { a: '世界', b: null } }
  const bare = { ...common, total: { amount: Buffer.from([0xff, 0x6a]), currency: 'JPY' }, placed: 1500000, due: -1 }
  const total = { amount: '-1.50', currency: 'JPY' }
  const text = { ...common, total, placed: '1970-01-01T00:00:01.500000Z', due: '1969-12-31' }
  assert.deepEqual(decode(await client().encode(id, bare)), text)
  assert.deepEqual(plain(await client().decode(encode(text, '--subject', 'node-avro'))), plain(bare))
})

test('JSON Schema, with a reference', async () => {
  const id = await register('node-json', 'JSON', read('order.json'), 'money.json', read('money.json'))
  const order = { id: Number.MAX_SAFE_INTEGER, note: '世界 🎁', total: { cents: -150, currency: 'EUR' } }
  assert.deepEqual(decode(await client().encode(id, order)), order)
  assert.deepEqual(await client().decode(encode(order, '--subject', 'node-json')), order)
})

test('Protobuf, with an import', async (t) => {
  // Not order.proto: this client does not load well-known types.
  const schema =
    'syntax = "proto3"; package shop; import "money.proto"; message Bill { int32 id = 1; Money total = 2; }'
  const id = await register('node-protobuf', 'PROTOBUF', schema, 'money.proto', read('money.proto'))
  const bill = { id: 7, total: { cents: '-150', currency: 'EUR' } }
  const theirs = await client().encode(id, { ...bill, total: { ...bill.total, cents: -150 } })

  // It skips leading zeros, and so the indexes of a file's first message, but no others.
  await t.test('it reads ours', async () => {
    assert.deepEqual(plain(await client().decode(encode(bill, '--subject', 'node-protobuf'))), bill)
  })

  // It writes no message indexes, so that its messages are not in Confluent's framing.
  await t.test('we read its payload', () => {
    assert.deepEqual(decode(theirs.subarray(5), '--framing', 'none', '--schema', 'registry:node-protobuf'), bill)
  })

  await t.test('we do not misread its framing', () => {
    assert.throws(() => decode(theirs, '--framing', 'confluent'), { status: 1, message: /indexes/ })
  })
})

test('lookup, and a breaking registration', async () => {
  const record = (type) => ({
    type: 'AVRO',
    schema: JSON.stringify({ type: 'record', name: 'Tally', namespace: 'node', fields: [{ name: 'count', type }] }),
  })
  const { id } = await client().register(record('int'))
  assert.equal(await client().getLatestSchemaId('node.Tally'), id)
  assert.equal(await client().getRegistryIdBySchema('node.Tally', record('int')), id)
  await assert.rejects(client().register(record('string')), { status: 409 })
})
