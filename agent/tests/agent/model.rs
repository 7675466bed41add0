//! The client against a local server. The formats that need a key are tested through the binary.

use std::time::{Duration, Instant};

use portwright_agent::Settings;
use portwright_agent::model::{Client, Conversation, Flaw, Stop, Tokens, Tool};
use serde_json::json;

use crate::scripted::{Answer, Scripted, body, call, error, said, text};

#[derive(schemars::JsonSchema)]
struct NoArguments {}

fn client(server: &Scripted, settings: Settings) -> Client {
    let settings =
        Settings { model: Some("local/tiny-max".parse().unwrap()), base_url: Some(server.url()), ..settings };
    settings.model_client().unwrap().unwrap()
}

fn conversation() -> Conversation {
    let mut conversation = Conversation::new("Be brief.", vec![Tool::new::<NoArguments>("look", "Looks.")]);
    conversation.say("Begin.");
    conversation
}

fn priced(max_cost: f64) -> Settings {
    Settings { price: Some("10,100,1".parse().unwrap()), max_cost, ..Settings::default() }
}

#[test]
fn a_call_is_answered_and_paid_for() {
    let server = Scripted::new([call("look", json!({ "at": "x" })), text("Done.")]);
    let (mut client, mut conversation) = (client(&server, priced(8.0)), conversation());
    let first = client.turn(&mut conversation).unwrap();
    assert_eq!((&*first.calls[0].name, &first.calls[0].arguments), ("look", &json!({ "at": "x" })));
    assert_eq!(first.tokens, Tokens { input: 1000, cache_read: 400, cache_write: 0, output: 100 });
    conversation.answer(&first.calls[0], "It is there.");
    assert_eq!(client.ask(&mut conversation).unwrap().text, "Done.");
    let spent = client.spent();
    assert_eq!((spent.calls, spent.turns, spent.cost_usd), (2, 1, 0.0328));
    let sent = server.requests()[1].json();
    assert_eq!((&sent["model"], &sent["reasoning_effort"]), (&json!("tiny-max"), &json!(null)));
    assert_eq!(sent["messages"][3], json!({ "role": "tool", "content": "It is there.", "tool_call_id": "call_0_0" }));
}

#[test]
fn no_request_could_cost_more_than_is_left() {
    let server = Scripted::new([text("More.")]);
    let (mut client, mut conversation) = (client(&server, priced(0.2)), conversation());
    let stop = std::iter::repeat_with(|| client.ask(&mut conversation)).find_map(Result::err);
    assert_eq!((stop, client.spent().calls), (Some(Stop::Cost), 6));
    for (earlier, request) in server.requests().iter().enumerate() {
        let worst = 1000.0 * 10e-6 + request.json()["max_tokens"].as_f64().unwrap() * 100e-6;
        assert!(earlier as f64 * 0.0164 + worst <= 0.2, "request {earlier}");
    }
}

#[test]
fn turns_and_time_run_out() {
    let server = Scripted::new([text("One."), Answer::Stall]);
    let mut limited = client(&server, Settings { max_turns: 1, ..Settings::default() });
    limited.turn(&mut conversation()).unwrap();
    assert_eq!((limited.turn(&mut conversation()).unwrap_err(), server.requests().len()), (Stop::Turns, 1));
    let mut hurried = client(&server, Settings { max_minutes: 0.005, ..Settings::default() });
    assert_eq!(hurried.turn(&mut conversation()).unwrap_err(), Stop::Time);
}

#[test]
fn passing_faults_are_tried_again_no_sooner_than_asked() {
    let busy = Answer::Raw(429, "Retry-After: 2\r\n", "{}".into());
    let server =
        Scripted::new([Answer::Stall, busy, Answer::Raw(529, "Retry-After: 0\r\n", "<html>".into()), text("Here.")]);
    let (mut client, start) = (client(&server, Settings { model_timeout: 1, ..priced(8.0) }), Instant::now());
    assert_eq!(client.turn(&mut conversation()).unwrap().attempts, 4);
    assert!(start.elapsed() >= Duration::from_millis(3500));
    assert!(client.spent().unreported_usd > 0.8192, "the stalled request may have been billed");
}

#[test]
fn an_overload_is_waited_out_while_time_is_left() {
    let failed = body(json!({ "status": "failed", "error": { "code": "rate_limit_exceeded" } }));
    let busy =
        [429, 503, 529].repeat(4).into_iter().map(|status| Answer::Raw(status, "Retry-After-Ms: 5\r\n", "{}".into()));
    let server = Scripted::new([failed].into_iter().chain(busy).chain([text("Here.")]));
    let mut patient = client(&server, priced(8.0));
    assert_eq!(patient.turn(&mut conversation()).unwrap().attempts, 14);
    assert_eq!(patient.spent().unreported_usd, 0.0);

    let server = Scripted::new([Answer::Raw(529, "Retry-After: 0\r\n", "Overloaded".into())]);
    let stop = client(&server, Settings { max_minutes: 0.05, ..Settings::default() }).turn(&mut conversation());
    assert!(matches!(&stop, Err(Stop::Overloaded(message)) if message.ends_with("Overloaded")), "{stop:?}");
    assert!(server.requests().len() <= 3, "the waits are 0.5, 1 and 2 s");
}

#[test]
fn lasting_faults_say_why() {
    let far_off = Answer::Raw(429, "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\n", "{}".into());
    for (answer, requests, message) in [
        (error(401, "bad key"), 1, "401 Unauthorized: bad key"),
        (Answer::Raw(502, "Retry-After: 0\r\n", "down".into()), 5, "502 Bad Gateway: down (5 attempts)"),
        (Answer::Raw(503, "X-Should-Retry: false\r\n", "gone".into()), 1, "503 Service Unavailable: gone"),
        (error(429, "insufficient_quota"), 1, "could not be called"),
        (error(429, "project_spend_limit_exceeded"), 1, "could not be called"),
        (error(429, "Request too large for tiny on tokens per min"), 1, "context is too small"),
        (Answer::Raw(307, "Location: /elsewhere\r\n", String::new()), 1, "307 Temporary Redirect"),
        (far_off, 1, "the time is up"),
        (error(400, "prompt is too long"), 1, "context is too small"),
    ] {
        let server = Scripted::new([answer]);
        let stop = client(&server, Settings::default()).turn(&mut conversation()).unwrap_err();
        assert!(stop.to_string().contains(message), "{stop}");
        assert_eq!(server.requests().len(), requests, "{stop}");
    }
}

#[test]
fn flawed_replies_are_paid_for_and_not_sent_back() {
    let half =
        |is_cut_off| Answer::Reply { text: String::new(), calls: vec![("look".into(), "{\"at".into())], is_cut_off };
    let server = Scripted::new([text(" "), half(false), half(true)]);
    let (mut client, mut conversation) = (client(&server, priced(8.0)), conversation());
    let flaws = [(); 3].map(|()| client.turn(&mut conversation).unwrap().flaw);
    assert_eq!(flaws, [Flaw::Empty, Flaw::Malformed, Flaw::CutOff].map(Some));
    assert_eq!(client.spent().tokens.output, 300);
    assert_eq!(server.requests()[2].json()["messages"].as_array().unwrap().len(), 2);
}

#[test]
fn a_full_context_loses_the_oldest_turns_and_keeps_the_task() {
    let server = Scripted::answering(|request| match said(request).matches("result ").count() {
        3.. => error(400, "This model's maximum context length is 8192 tokens"),
        _ => call("look", json!({})),
    });
    let (mut client, mut conversation) = (client(&server, Settings::default()), conversation());
    for turn in 0..6 {
        let reply = client.turn(&mut conversation).unwrap();
        conversation.answer(&reply.calls[0], format!("result {turn}"));
    }
    let last = said(server.requests().last().unwrap());
    assert!(last.contains("Begin.") && last.contains("result 4") && !last.contains("result 2"), "{last}");
}
