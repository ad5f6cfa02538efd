<?php
// From the repository's root: php examples/tutorial/tutorial.php
declare(strict_types=1);

final class Problem extends RuntimeException
{
    public function __construct(public readonly string $problemCode, string $detail)
    {
        parent::__construct("$problemCode: $detail");
    }
}

function post(string $path, array $body, ?string $idempotencyKey = null): array
{
    $url = (getenv('EVALDESK_URL') ?: 'http://127.0.0.1:8000') . $path;
    $headers = ['Authorization: Bearer ' . getenv('EVALDESK_KEY'), 'Content-Type: application/json'];
    if ($idempotencyKey !== null) {
        $headers[] = "Idempotency-Key: $idempotencyKey";
    }
    $context = stream_context_create(['http' => [
        'method' => 'POST',
        'header' => $headers,
        'content' => json_encode($body, JSON_THROW_ON_ERROR),
        'ignore_errors' => true, // Or the body of a problem is dropped.
        'timeout' => 600, // A lane can take three attempts of three minutes each.
    ]]);
    $stream = fopen($url, 'r', context: $context) ?: throw new RuntimeException("No answer from $url");
    $status = explode(' ', stream_get_meta_data($stream)['wrapper_data'][0])[1];
    $answer = json_decode(stream_get_contents($stream), true, flags: JSON_THROW_ON_ERROR);
    return $status === '200' ? $answer : throw new Problem($answer['code'], $answer['detail']);
}

function main(): void
{
    $run = file_get_contents('examples/routing.csv');

    // 1. Score the run. This is free, and needs no key.
    $scoring = post('/v1/score', ['run' => $run]);
    ['value' => $value, 'low' => $low, 'high' => $high] = $scoring['metrics'][$scoring['primary']];
    echo "Decision: {$scoring['gate']['decision']}\n";
    printf("%s: %.3F (95%% interval %.3F to %.3F)\n", $scoring['primary'], $value, $low, $high);

    // 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
    $verdict = post('/v1/verdict', ['run' => $run], bin2hex(random_bytes(16)));
    echo "Verdict: {$verdict['reply']['headline']}\n";

    // 3. Design a judge that covers the verdict's failure modes.
    $judge = post('/v1/judge', ['run' => $run, 'verdict' => $verdict['reply']], bin2hex(random_bytes(16)));
    foreach ($judge['reply']['criteria'] as ['name' => $name, 'weight' => $weight]) {
        echo "Criterion: $name (weight $weight)\n";
    }

    // 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
    try {
        post('/v1/score', ['run' => $run, 'options' => ['ship_barr' => 0.8]]);
    } catch (Problem $problem) {
        if ($problem->problemCode !== 'unknown_option') {
            throw $problem;
        }
        echo "Refused: {$problem->getMessage()}\n";
    }
}

try {
    main();
} catch (Problem $problem) {
    fwrite(STDERR, "{$problem->getMessage()}\n");
    exit(1);
}
