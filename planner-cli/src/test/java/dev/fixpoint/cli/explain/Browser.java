package dev.fixpoint.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.JsonValue;
import dev.fixpoint.cli.Subprocess;
import dev.fixpoint.cli.io.JsonOutput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One tab of a headless Chromium, driven over the DevTools protocol. */
final class Browser implements WebSocket.Listener {
  private static final String ANNOUNCEMENT = "DevTools listening on ";

  private final Process process;
  private final WebSocket socket;
  private final StringBuilder partial = new StringBuilder();
  private final BlockingQueue<JsonValue> messages = new LinkedBlockingQueue<>();
  private final List<JsonValue> events = new ArrayList<>();
  private String session;
  private int calls;

  Browser(Path profile) throws IOException {
    process = new ProcessBuilder(command(profile)).redirectErrorStream(true).start();
    BufferedReader log = process.inputReader();
    String line = log.lines().filter(l -> l.startsWith(ANNOUNCEMENT)).findFirst().orElseThrow();
    Thread drain = new Thread(this::discardLog);
    drain.setDaemon(true);
    drain.start();
    URI address = URI.create(line.substring(ANNOUNCEMENT.length()));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
    String tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").text();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .text();
    List.of("Page", "Runtime", "Network").forEach(domain -> call(domain + ".enable", Map.of()));
  }

  private static List<String> command(Path profile) {
    List<String> command = new ArrayList<>(List.of(Subprocess.require("chromium"), "--headless"));
    command.addAll(List.of("--remote-debugging-port=0", "--user-data-dir=" + profile));
    command.addAll(List.of("--window-size=1400,900", "--disable-gpu", "--no-first-run"));
    command.addAll(List.of("--disable-background-networking", "--disable-component-update"));
    command.addAll(List.of("--disable-sync", "--disable-quic"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    return command;
  }

  private void discardLog() {
    try {
      process.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // The browser has ended.
    }
  }

  void open(Path page) {
    events.clear();
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    while (events("Page.loadEventFired").isEmpty()) {
      events.add(nextMessage());
    }
  }

  JsonValue evaluate(String script) {
    return call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true))
        .get("result")
        .get("value");
  }

  void press(String... keys) {
    for (String key : keys) {
      call("Input.dispatchKeyEvent", Map.of("type", "rawKeyDown", "key", key));
      call("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key));
    }
  }

  /** The events of one kind since the page was opened. */
  List<JsonValue> events(String method) {
    return events.stream().filter(event -> event.get("method").text().equals(method)).toList();
  }

  JsonValue call(String method, Map<String, Object> parameters) {
    String request =
        JsonOutput.object(
            json -> {
              json.writeNumberField("id", ++calls);
              json.writeStringField("method", method);
              if (session != null) {
                json.writeStringField("sessionId", session);
              }
              json.writeObjectFieldStart("params");
              for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
                json.writeObjectField(parameter.getKey(), parameter.getValue());
              }
              json.writeEndObject();
            });
    socket.sendText(request, true).join();
    JsonValue message = nextMessage();
    while (!message.fields().contains("id")) {
      events.add(message);
      message = nextMessage();
    }
    return message.get("result");
  }

  private JsonValue nextMessage() {
    try {
      JsonValue message = messages.poll(60, TimeUnit.SECONDS);
      assertThat(message).as("the browser's answer").isNotNull();
      return message;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean isLast) {
    partial.append(text);
    if (isLast) {
      messages.add(JsonValue.parse(partial.toString()));
      partial.setLength(0);
    }
    return WebSocket.Listener.super.onText(from, text, isLast);
  }

  void quit() throws InterruptedException {
    socket.sendText("{\"id\": 0, \"method\": \"Browser.close\"}", true);
    if (!process.waitFor(30, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
  }
}
