//! What `fangkuai event` refuses before it asks a server. The browsers' tests have it make and play events.

use crate::support::assert_refused;

#[test]
fn options_that_do_not_suit_the_event_are_named() {
    for (options, cause) in [
        ("--kind arena --double", "--double is for a knockout"),
        ("--kind knockout --minutes 5", "--minutes is for an arena"),
        ("--kind arena --minutes 0", "--minutes"),
        ("--kind arena --wins 11", "--wins"),
        ("--kind league", "--kind"),
        ("--kind arena --game sprint --level 5", "sprint cannot start at that --level"),
        ("--kind arena --starts-in 9999999", "--starts-in"),
    ] {
        let args: Vec<_> = ["event", "http://127.0.0.1:9/"].into_iter().chain(options.split(' ')).collect();
        assert_refused(&args, cause);
    }
    assert_refused(&["event", "http://127.0.0.1:9/", "--kind", "arena", "--title", " "], "--title");
}
