package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends WithSite {
    private record Described(String method, String path, List<JsonNode> parameters) {
        List<JsonNode> in(String place) {
            return parameters.stream()
                    .filter(parameter -> parameter.get("in").asString().equals(place))
                    .toList();
        }
    }

    private JsonNode document;
    private final List<Described> operations = new ArrayList<>();

    @BeforeEach
    void readDocument() throws Exception {
        document = site.get("/api/openapi.json").expect(200).json();
        document.get("paths")
                .forEachEntry((path, methods) ->
                        methods.forEachEntry((method, operation) -> operations.add(new Described(
                                method.toUpperCase(Locale.ROOT),
                                path,
                                operation
                                        .path("parameters")
                                        .valueStream()
                                        .map(each -> follow(each.get("$ref")))
                                        .toList()))));
    }

    private JsonNode follow(JsonNode reference) {
        return document.requiredAt(reference.asString().substring(1));
    }

    @Test
    void itHasExactlyTheRoutersRoutes() {
        List<String> routed = site.gateway.router().getRoutes().stream()
                .filter(route -> route.methods() != null)
                .flatMap(route -> route.methods().stream()
                        .map(method -> method + " " + route.getPath().replace(":id", "{id}")))
                .toList();
        assertThat(operations)
                .extracting(each -> each.method() + " " + each.path())
                .containsExactlyInAnyOrderElementsOf(routed);
        assertThat(document.findValues("$ref"))
                .allSatisfy(
                        reference -> assertThat(follow(reference).isObject()).isTrue());
    }

    /** The refusal of an unknown parameter lists the known ones, and comes before any effect. */
    @Test
    void itHasExactlyTheParametersThatAreRead() throws Exception {
        Map<String, String> bodies = Map.ofEntries(
                Map.entry("PATCH /api/machine", "{'address':''}"),
                Map.entry("POST /api/users", "{'name':'a'}"),
                Map.entry("POST /api/groups", "{'name':'a'}"),
                Map.entry("POST /api/tokens", "{'name':'a'}"),
                Map.entry("POST /api/queue/permissions", "{'action':'reset'}"),
                Map.entry("POST /api/join", "{'token':'t'}"),
                Map.entry("PATCH /api/trigger", "{'enabled':true}"),
                Map.entry("POST /api/trigger/rules", "{'exec':['a']}"),
                Map.entry("POST /api/triggers", "{'name':'t','queue':'q','rules':[{'exec':['a']}]}"),
                Map.entry("POST /api/connectors", "{'name':'c','kind':'imap','queue':'q'}"),
                Map.entry("PUT /api/gateway", "{'member':'a'}"),
                Map.entry("PATCH /api/connector", "{'enabled':true}"));
        for (Described each : operations) {
            String required = each.in("query").stream()
                    .filter(parameter -> parameter.has("required"))
                    .map(parameter -> "&" + parameter.get("name").asString() + "="
                            + parameter.get("example").asString())
                    .collect(Collectors.joining());
            String route = each.method() + " " + each.path();
            Site.Answer refusal = site.json(
                    each.method(),
                    each.path().replace("{id}", "x") + "?unheard=1" + required,
                    bodies.getOrDefault(route, ""));
            assertThat(known(refusal)).as(route).containsExactlyInAnyOrderElementsOf(names(each.in("query")));
        }
    }

    @Test
    void itHasExactlyTheHeadersAndFieldsOfAMessage() throws Exception {
        assertThat(known(site.call("POST", SEND, "", "Lanner-Unheard", "1")))
                .containsExactlyInAnyOrderElementsOf(document.at("/components/parameters").propertyNames().stream()
                        .filter(name -> name.startsWith("Lanner-"))
                        .toList());
        assertThat(known(site.json("POST", "/api/messages/batch?queue=q", "{'messages':[{'unheard':1}]}")))
                .containsExactlyInAnyOrderElementsOf(fieldsOf("NewMessage"));
        queue.send("a");
        assertThat(fieldsOf("Message"))
                .containsAll(site.post(RECEIVE + "&format=json").json().propertyNames());
        assertThat(fieldsOf("Queue"))
                .containsExactlyElementsOf(site.get("/api/queue?queue=q").json().propertyNames());
        assertThat(fieldsOf("Status"))
                .containsExactlyElementsOf(site.get("/api/status").json().propertyNames());
    }

    private List<String> fieldsOf(String schema) {
        return List.copyOf(
                document.at("/components/schemas/" + schema + "/properties").propertyNames());
    }

    private static List<String> names(List<JsonNode> parameters) {
        return parameters.stream()
                .map(parameter -> parameter.get("name").asString())
                .toList();
    }

    private static List<String> known(Site.Answer refusal) {
        String detail = refusal.refused(400, ErrorCode.INVALID_PARAMETER);
        assertThat(detail).containsIgnoringCase("unheard is unknown");
        return detail.endsWith("none")
                ? List.of()
                : List.of(detail.substring(detail.indexOf(" are ") + 5).split(", "));
    }
}
