#!/usr/bin/env bash
# From the repository's root: bash examples/tutorial/tutorial.sh
# Needs curl 7.76 or newer, and jq to read the answers.
set -euo pipefail

url=${EVALDESK_URL:-http://127.0.0.1:8000}
run=examples/routing.csv

# Prints the answer, or prints the problem and fails. Arguments after the path go to curl.
# A lane can take three attempts of three minutes each.
send() {
  curl --silent --show-error --fail-with-body --max-time 600 \
    -H "Authorization: Bearer ${EVALDESK_KEY:-}" "$url$1" "${@:2}"
}

describe() { jq -r '"\(.code): \(.detail)"' <<<"$1"; }
fail() { describe "$1" >&2; exit 1; }
new_id() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

# 1. Score the run. This is free, and needs no key.
scoring=$(send /v1/score -F "run=@$run") || fail "$scoring"
jq -r '"Decision: \(.gate.decision)"' <<<"$scoring"
jq -r '[.primary, (.metrics[.primary] | .value, .low, .high)] | @tsv' <<<"$scoring" |
  LC_ALL=C awk -F '\t' '{ printf "%s: %.3f (95%% interval %.3f to %.3f)\n", $1, $2, $3, $4 }'

# 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
verdict=$(send /v1/verdict -F "run=@$run" -H "Idempotency-Key: $(new_id)") || fail "$verdict"
jq -r '"Verdict: \(.reply.headline)"' <<<"$verdict"

# 3. Design a judge that covers the verdict's failure modes.
judge=$(send /v1/judge -F "run=@$run" -F verdict=@- -H "Idempotency-Key: $(new_id)" <<<"$verdict") ||
  fail "$judge"
jq -r '.reply.criteria[] | "Criterion: \(.name) (weight \(.weight))"' <<<"$judge"

# 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
if ! problem=$(send /v1/score -F "run=@$run" -F 'options={"ship_barr": 0.8}'); then
  [[ $(jq -r .code <<<"$problem") == unknown_option ]] || fail "$problem"
  echo "Refused: $(describe "$problem")"
fi
