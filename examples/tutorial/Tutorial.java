// From the repository's root: java examples/tutorial/Tutorial.java
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.UUID;

public class Tutorial {
    static final String URL = Optional.ofNullable(System.getenv("EVALDESK_URL"))
            .filter(url -> !url.isEmpty())
            .orElse("http://127.0.0.1:8000");
    static final String KEY = System.getenv().getOrDefault("EVALDESK_KEY", "");
    static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static class ProblemException extends IOException {
        final String code;

        ProblemException(Json problem) {
            super(problem.get("code").text() + ": " + problem.get("detail").text());
            code = problem.get("code").text();
        }
    }

    /** Sends the fields as a form, so that there is no JSON to write. */
    static String post(String path, Map<String, String> fields, UUID idempotencyKey)
            throws IOException, InterruptedException {
        var boundary = UUID.randomUUID();
        var form = new StringBuilder();
        fields.forEach((name, value) -> form.append(
                "--%s\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n".formatted(boundary, name, value)));
        var request = HttpRequest.newBuilder(URI.create(URL + path))
                .timeout(Duration.ofMinutes(10)) // A lane can take three attempts of three minutes each.
                .header("Authorization", "Bearer " + KEY)
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(HttpRequest.BodyPublishers.ofString(form + "--" + boundary + "--\r\n"));
        if (idempotencyKey != null) request.header("Idempotency-Key", idempotencyKey.toString());
        var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) throw new ProblemException(Json.parse(response.body()));
        return response.body();
    }

    static void tutorial() throws IOException, InterruptedException {
        var run = Files.readString(Path.of("examples/routing.csv"));

        // 1. Score the run. This is free, and needs no key.
        var scoring = Json.parse(post("/v1/score", Map.of("run", run), null));
        var primary = scoring.get("primary").text();
        var metric = scoring.get("metrics").get(primary);
        System.out.println("Decision: " + scoring.get("gate").get("decision").text());
        System.out.printf(Locale.ROOT, "%s: %.3f (95%% interval %.3f to %.3f)%n",
                primary, metric.get("value").number(), metric.get("low").number(), metric.get("high").number());

        // 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
        var verdict = post("/v1/verdict", Map.of("run", run), UUID.randomUUID());
        System.out.println("Verdict: " + Json.parse(verdict).get("reply").get("headline").text());

        // 3. Design a judge that covers the verdict's failure modes.
        var judge = Json.parse(post("/v1/judge", Map.of("run", run, "verdict", verdict), UUID.randomUUID()));
        for (var criterion : judge.get("reply").get("criteria").items()) {
            var weight = criterion.get("weight").number().stripTrailingZeros().toPlainString();
            System.out.printf("Criterion: %s (weight %s)%n", criterion.get("name").text(), weight);
        }

        // 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
        try {
            post("/v1/score", Map.of("run", run, "options", "{\"ship_barr\": 0.8}"), null);
        } catch (ProblemException problem) {
            if (!problem.code.equals("unknown_option")) throw problem;
            System.out.println("Refused: " + problem.getMessage());
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            tutorial();
        } catch (ProblemException problem) {
            System.err.println(problem.getMessage());
            System.exit(1);
        }
    }
}

/**
 * The JDK has no JSON parser. This reads well-formed JSON and validates nothing, so that the file runs alone.
 * In real code, use Jackson's ObjectMapper.readTree or Gson's JsonParser.
 */
record Json(Map<String, Json> fields, List<Json> items, String text) {
    Json get(String name) {
        return fields.get(name);
    }

    BigDecimal number() {
        return new BigDecimal(text);
    }

    static Json parse(String source) {
        return read(new Scanner(source));
    }

    /** Reads one value, or returns null at a closing bracket. Commas and colons are passed over. */
    private static Json read(Scanner source) {
        var token = source.findWithinHorizon("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[-+.\\w]+", 0);
        if (token.equals("}") || token.equals("]")) return null;
        var json = new Json(new HashMap<>(), new ArrayList<>(), token.startsWith("\"") ? unquote(token) : token);
        if (token.equals("{")) {
            for (var name = read(source); name != null; name = read(source)) json.fields.put(name.text, read(source));
        } else if (token.equals("[")) {
            for (var item = read(source); item != null; item = read(source)) json.items.add(item);
        }
        return json;
    }

    private static String unquote(String token) {
        var text = new StringBuilder();
        for (int i = 1; i < token.length() - 1; i++) {
            if (token.charAt(i) != '\\') {
                text.append(token.charAt(i));
            } else if (token.charAt(++i) == 'u') {
                text.append((char) Integer.parseInt(token, i + 1, i + 5, 16));
                i += 4;
            } else {
                text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(token.charAt(i))));
            }
        }
        return text.toString();
    }
}
