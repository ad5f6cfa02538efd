// From the repository's root: dotnet run examples/tutorial/Tutorial.cs
// A single file is built for native AOT unless told otherwise, and that cannot serialize anonymous types.
#:property PublishAot=false
#:property InvariantGlobalization=true

using System.Net.Http.Json;
using System.Text.Json.Nodes;

var url = Environment.GetEnvironmentVariable("EVALDESK_URL") is { Length: > 0 } set ? set : "http://127.0.0.1:8000";
// A lane can take three attempts of three minutes each.
using var client = new HttpClient { Timeout = TimeSpan.FromMinutes(10) };
client.DefaultRequestHeaders.Authorization = new("Bearer", Environment.GetEnvironmentVariable("EVALDESK_KEY"));

try
{
    var run = await File.ReadAllTextAsync("examples/routing.csv");

    // 1. Score the run. This is free, and needs no key.
    var scoring = await Post("/v1/score", new { run });
    var primary = (string)scoring["primary"]!;
    var metric = scoring["metrics"]![primary]!;
    var (value, low, high) = ((double?)metric["value"], (double?)metric["low"], (double?)metric["high"]);
    Console.WriteLine($"Decision: {scoring["gate"]!["decision"]}");
    Console.WriteLine($"{primary}: {value:F3} (95% interval {low:F3} to {high:F3})");

    // 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
    var verdict = await Post("/v1/verdict", new { run }, Guid.NewGuid());
    Console.WriteLine($"Verdict: {verdict["reply"]!["headline"]}");

    // 3. Design a judge that covers the verdict's failure modes.
    var judge = await Post("/v1/judge", new { run, verdict = verdict["reply"] }, Guid.NewGuid());
    foreach (var criterion in judge["reply"]!["criteria"]!.AsArray())
    {
        Console.WriteLine($"Criterion: {criterion!["name"]} (weight {(double)criterion["weight"]!})");
    }

    // 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
    try
    {
        await Post("/v1/score", new { run, options = new { ship_barr = 0.8 } });
    }
    catch (ProblemException problem) when (problem.Code == "unknown_option")
    {
        Console.WriteLine($"Refused: {problem.Message}");
    }
    return 0;
}
catch (ProblemException problem)
{
    Console.Error.WriteLine(problem.Message);
    return 1;
}

async Task<JsonNode> Post(string path, object body, Guid? idempotencyKey = null)
{
    using var request = new HttpRequestMessage(HttpMethod.Post, url + path) { Content = JsonContent.Create(body) };
    if (idempotencyKey is not null)
    {
        request.Headers.Add("Idempotency-Key", idempotencyKey.ToString());
    }
    using var response = await client.SendAsync(request);
    var answer = (await response.Content.ReadFromJsonAsync<JsonNode>())!;
    return response.IsSuccessStatusCode
        ? answer
        : throw new ProblemException((string)answer["code"]!, (string)answer["detail"]!);
}

class ProblemException(string code, string detail) : Exception($"{code}: {detail}")
{
    public string Code => code;
}
