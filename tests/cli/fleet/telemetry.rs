//! Traces, metrics and logs.

use std::collections::{BTreeSet, HashMap};

use opentelemetry_proto::tonic::{
    collector::trace::v1::ExportTraceServiceRequest, common::v1::any_value::Value,
};
use prost::Message;

use super::rig::Rig;
use crate::web::{Web, reply};

#[test]
fn one_trace_follows_an_item_through_the_three_roles() {
    let (rig, collector) = (Rig::new(), Web::serve(|_, _| reply("200 OK", "")));
    rig.desk.write("one.pgn", "1. f3 e5 2. g4 *");
    let otlp = [("PLYTALE_TELEMETRY__OTLP_ENDPOINT", collector.url.as_str())];
    let mut roles = ["worker", "aggregator"].map(|role| rig.start_with(role, &otlp));
    rig.start_with("tell one.pgn --fleet --out out", &otlp).exits(0);

    for name in ["jobs_total", "search_seconds_sum", "nodes_total", "queue_wait_seconds_count"] {
        assert!(roles[0].metric(&format!("plytale_{name}")) > 0.0, "{name}");
    }
    assert_eq!(roles[1].metric("plytale_items_total"), 1.0);
    for role in &mut roles {
        assert_eq!(role.get("/readyz").0, 200);
        role.terminate();
        role.exits(0);
        assert!(
            role.log().lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
        );
    }

    let mut spans = HashMap::new();
    for request in collector.requests() {
        assert_eq!(request.path, "/v1/traces");
        for batch in ExportTraceServiceRequest::decode(&request.body[..]).unwrap().resource_spans {
            let name = batch
                .resource
                .unwrap()
                .attributes
                .into_iter()
                .find(|pair| pair.key == "service.name");
            let Some(Value::StringValue(service)) = name.unwrap().value.unwrap().value else {
                panic!()
            };
            let own = batch.scope_spans.into_iter().flat_map(|scope| scope.spans);
            spans.extend(
                own.map(|span| (span.span_id.clone(), (service.replace("plytale-", ""), span))),
            );
        }
    }
    assert_eq!(spans.values().map(|(_, span)| &span.trace_id).collect::<BTreeSet<_>>().len(), 1);
    let hop = |(service, span): &(String, opentelemetry_proto::tonic::trace::v1::Span)| {
        Some(format!("{} > {service}", spans.get(&span.parent_span_id)?.0))
    };
    let hops: BTreeSet<String> = spans.values().filter_map(hop).collect();
    for wanted in ["producer > worker", "worker > aggregator", "aggregator > worker"] {
        assert!(hops.contains(wanted), "{hops:?}");
    }
}
