-- The ledger's steps, each atomic. ARGV is the format's version, the step's name, and its arguments.
-- A script does not roll back, so each step checks first and writes last. Each can be run twice without
-- harm, because a reply can be lost after the step was done.
local version, step = tonumber(ARGV[1]), ARGV[2]
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6

local function at(...) return 'evaldesk:' .. table.concat({...}, ':') end
-- Lua would write a long integer with an exponent.
local function whole(number) return string.format('%.0f', number + 0.0 == 0 and 0 or number) end
local function number(key, field) return tonumber(redis.call('HGET', key, field)) or 0 end
local function exists(key) return redis.call('EXISTS', key) == 1 end
local function account(name) return redis.call('HGETALL', at('key', name)) end

local found = tonumber(redis.call('GET', at('format')))
if found and found > version then return {'newer_format', found} end
if not found then redis.call('SET', at('format'), version) end

local function finish(id, status)
  local charge = at('charge', id)
  local books = at('key', redis.call('HGET', charge, 'account'))
  local reserved, cost = number(charge, 'reserved'), number(charge, 'cost')
  redis.call('HSET', charge, 'status', status)
  redis.call('HINCRBY', books, 'held', whole(-reserved))
  redis.call('HINCRBY', books, 'balance', whole(reserved - cost))
  redis.call('HINCRBY', books, 'spent', whole(cost))
  redis.call('HSET', books, 'excess', whole(number(books, 'excess') + number(charge, 'excess')))
  redis.call('ZREM', at('holds'), id)
end

for _, id in ipairs(redis.call('ZRANGEBYSCORE', at('holds'), '-inf', string.format('(%.6f', now))) do
  finish(id, 'expired')
end

local function hold_for(id, seconds)
  redis.call('ZADD', at('holds'), string.format('%.6f', now + seconds), id)
end

local function credit(name, amount, id)
  redis.call('HINCRBY', at('key', name), 'balance', amount)
  redis.call('HSET', at('credits', name), id, amount .. ' ' .. clock[1])
end

local steps = {}

function steps.check() return {'ok'} end

function steps.create_key(name, hash, amount, project)
  if exists(at('key', name)) then
    return {redis.call('HGET', at('key', name), 'hash') == hash and 'ok' or 'name_taken'}
  end
  redis.call('HSET', at('key', name), 'name', name, 'hash', hash, 'created_at', clock[1],
    'balance', 0, 'held', 0, 'spent', 0, 'excess', 0, 'project', project)
  redis.call('HSET', at('names'), hash, name)
  credit(name, amount, 'first')
  return {'ok'}
end

local function unusable(name)
  if not exists(at('key', name)) then return {'no_such_key'} end
  if redis.call('HEXISTS', at('key', name), 'revoked_at') == 1 then return {'key_revoked'} end
end

function steps.add_credit(name, amount, id, most)
  if redis.call('HEXISTS', at('credits', name), id) == 0 then
    if unusable(name) then return unusable(name) end
    local books = at('key', name)
    local given = number(books, 'balance') + number(books, 'held') + number(books, 'spent')
    if given + amount > tonumber(most) then return {'too_much_credit'} end
    credit(name, amount, id)
  end
  return {'ok', account(name)}
end

function steps.revoke(name)
  if not exists(at('key', name)) then return {'no_such_key'} end
  redis.call('HSETNX', at('key', name), 'revoked_at', clock[1])
  return {'ok'}
end

function steps.accounts()
  local all = {'ok'}
  for _, name in ipairs(redis.call('HVALS', at('names'))) do table.insert(all, account(name)) end
  return all
end

function steps.account_of(hash)
  local name = redis.call('HGET', at('names'), hash)
  return name and not unusable(name) and {'ok', name} or {'ok'}
end

-- Gives the refusal, or nothing once the amount is held.
local function hold(name, amount)
  if unusable(name) then return unusable(name) end
  local books = at('key', name)
  local balance = number(books, 'balance')
  if balance < amount then return {'insufficient_credit', whole(balance), whole(amount)} end
  redis.call('HINCRBY', books, 'balance', whole(-amount))
  redis.call('HINCRBY', books, 'held', whole(amount))
end

function steps.extend(name, id, amount)
  local charge = at('charge', id)
  if redis.call('HGET', charge, 'status') ~= 'held' then return {'ok', 0} end
  if tonumber(amount) > number(charge, 'reserved') then
    local refusal = hold(name, amount - number(charge, 'reserved'))
    if refusal then return refusal end
    redis.call('HSET', charge, 'reserved', amount)
  end
  return {'ok', 1}
end

function steps.reserve(name, id, lane, model, amount, seconds)
  if exists(at('charge', id)) then return {'ok'} end
  local refusal = hold(name, tonumber(amount))
  if refusal then return refusal end
  local place = redis.call('RPUSH', at('charges', name), id)
  redis.call('HSET', at('charge', id), 'id', id, 'account', name, 'place', place, 'lane', lane, 'model', model,
    'status', 'held', 'reserved', amount, 'created_at', clock[1],
    'cost', 0, 'excess', 0, 'calls', 0, 'input_tokens', 0, 'output_tokens', 0, 'estimated', 0)
  hold_for(id, seconds)
  return {'ok'}
end

function steps.record(id, seconds, calls, input_tokens, output_tokens, cost, estimated)
  local charge = at('charge', id)
  if redis.call('HGET', charge, 'status') ~= 'held' then return {'ok', 0} end
  local charged = math.min(tonumber(cost), number(charge, 'reserved'))
  redis.call('HSET', charge, 'cost', whole(charged), 'excess', whole(cost - charged), 'calls', calls,
    'input_tokens', input_tokens, 'output_tokens', output_tokens, 'estimated', estimated)
  hold_for(id, seconds)
  return {'ok', 1}
end

function steps.settle(id, ...)
  if steps.record(id, 0, ...)[2] == 1 then finish(id, 'settled') end
  return {'ok'}
end

function steps.statement(name, limit, cursor)
  if not exists(at('key', name)) then return {'no_such_key'} end
  local before = redis.call('LLEN', at('charges', name))
  if cursor then
    if redis.call('HGET', at('charge', cursor), 'account') ~= name then return {'unknown_cursor'} end
    before = number(at('charge', cursor), 'place') - 1
  end
  local page = {'ok', account(name)}
  local ids = before > 0 and redis.call('LRANGE', at('charges', name), math.max(0, before - limit), before - 1) or {}
  for place = #ids, 1, -1 do table.insert(page, redis.call('HGETALL', at('charge', ids[place]))) end
  return page
end

function steps.claim(slot, request, id, seconds, kept)
  local key = at('answer', slot)
  local earlier = redis.call('HMGET', key, 'request', 'charge', 'status', 'body')
  local running = earlier[2] and (number(key, 'until') > now or redis.call('ZSCORE', at('holds'), earlier[2]))
  if earlier[3] or (running and earlier[2] ~= id) then
    if earlier[1] ~= request then return {'idempotency_mismatch'} end
    return earlier[3] and {'ok', earlier[3], earlier[4]} or {'request_in_progress'}
  end
  redis.call('HSET', key, 'request', request, 'charge', id, 'until', string.format('%.6f', now + seconds))
  redis.call('EXPIRE', key, kept)
  return {'ok'}
end

function steps.answer(slot, id, kept, status, body)
  local key = at('answer', slot)
  if redis.call('HGET', key, 'charge') ~= id then return {'ok'} end
  if status then
    redis.call('HSET', key, 'status', status, 'body', body)
    redis.call('EXPIRE', key, kept)
  else
    redis.call('DEL', key)
  end
  return {'ok'}
end

return steps[step](unpack(ARGV, 3))
