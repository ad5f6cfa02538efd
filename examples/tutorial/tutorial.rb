# From the repository's root: ruby examples/tutorial/tutorial.rb
require "json"
require "net/http"
require "securerandom"

URL = ENV["EVALDESK_URL"].to_s.empty? ? "http://127.0.0.1:8000" : ENV["EVALDESK_URL"]
KEY = ENV.fetch("EVALDESK_KEY", "")

class Problem < StandardError
  attr_reader :code

  def initialize(problem)
    super("#{problem[:code]}: #{problem[:detail]}")
    @code = problem[:code]
  end
end

def post(path, body, idempotency_key: nil)
  uri = URI(URL + path)
  headers = {
    "Authorization" => "Bearer #{KEY}",
    "Content-Type" => "application/json",
    "Idempotency-Key" => idempotency_key
  }
  # A lane can take three attempts of three minutes each.
  response = Net::HTTP.start(uri.hostname, uri.port, use_ssl: uri.scheme == "https", read_timeout: 600) do |http|
    http.post(uri.request_uri, JSON.generate(body), headers.compact)
  end
  answer = JSON.parse(response.body, symbolize_names: true)
  raise Problem, answer unless response.is_a?(Net::HTTPSuccess)

  answer
end

def main
  run = File.read("examples/routing.csv", encoding: "UTF-8")

  # 1. Score the run. This is free, and needs no key.
  scoring = post("/v1/score", { run: })
  primary = scoring[:primary]
  value, low, high = scoring[:metrics][primary.to_sym].values_at(:value, :low, :high)
  puts "Decision: #{scoring[:gate][:decision]}"
  puts format("%s: %.3f (95%% interval %.3f to %.3f)", primary, value, low, high)

  # 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
  verdict = post("/v1/verdict", { run: }, idempotency_key: SecureRandom.uuid)
  puts "Verdict: #{verdict[:reply][:headline]}"

  # 3. Design a judge that covers the verdict's failure modes.
  judge = post("/v1/judge", { run:, verdict: verdict[:reply] }, idempotency_key: SecureRandom.uuid)
  judge[:reply][:criteria].each do |criterion|
    puts format("Criterion: %<name>s (weight %<weight>g)", criterion)
  end

  # 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
  begin
    post("/v1/score", { run:, options: { ship_barr: 0.8 } })
  rescue Problem => e
    raise unless e.code == "unknown_option"

    puts "Refused: #{e.message}"
  end
end

begin
  main
rescue Problem => e
  abort e.message
end
