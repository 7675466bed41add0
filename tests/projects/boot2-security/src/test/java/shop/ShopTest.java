package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.web.server.LocalServerPort;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
class ShopTest {
    @LocalServerPort
    int port;

    HttpResponse<String> ask(String method, String path, String user) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://localhost:" + port + path));
        if (user != null) {
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes()));
        }
        request.method(method, HttpRequest.BodyPublishers.noBody());
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /public/door, 200, 200, 200",
        "GET, /public/door/, 200, 200, 200",
        "GET, /public/missing, 404, 404, 404",
        "GET, /admin/till, 401, 403, 200",
        "GET, /admin/till/, 401, 403, 200",
        "GET, /admin/logo.png, 404, 404, 404",
        "GET, /orders, 200, 200, 200",
        "POST, /orders, 401, 200, 200",
        "GET, /reports, 401, 403, 200",
        "GET, /reports/, 401, 403, 200",
        "GET, /unlisted, 200, 200, 200",
    })
    void statuses(String method, String path, int stranger, int user, int admin) throws Exception {
        assertEquals(stranger, ask(method, path, null).statusCode());
        assertEquals(user, ask(method, path, "bob").statusCode());
        assertEquals(admin, ask(method, path, "ann").statusCode());
    }

    @Test
    void bodies() throws Exception {
        assertEquals("open", ask("GET", "/public/door", null).body());
        assertEquals("{\"text\":\"sale\",\"percent\":5}", ask("GET", "/public/sign", null).body());
    }
}
