use std::collections::BTreeSet;

use nerode_automata::{Symbol, SymbolSet};
use nerode_testkit::Rng;

#[test]
fn set_operations_agree_with_plain_sets() {
    let names = ["\0", "a", "b", "c", "e", "\u{D7FF}", "\u{E000}", "\u{10FFFF}", "go", "stop"];
    let mut rng = Rng::with_seed(0);
    for _ in 0..300 {
        let mut pick =
            || names.iter().filter(|_| rng.bool()).map(|name| Symbol::named(name)).collect();
        let (one, other): (BTreeSet<_>, BTreeSet<_>) = (pick(), pick());
        let set = |plain: &BTreeSet<Symbol>| plain.iter().cloned().collect::<SymbolSet>();
        assert_eq!(set(&one).union(&set(&other)), set(&(&one | &other)));
        assert_eq!(set(&one).intersection(&set(&other)), set(&(&one & &other)));
        assert_eq!(set(&one).difference(&set(&other)), set(&(&one - &other)));
        assert_eq!(set(&one).is_subset(&set(&other)), one.is_subset(&other));
        assert!(set(&one).iter().eq(one.iter().cloned()) && set(&one).len() == one.len());
    }
}

#[test]
fn ranges_leave_out_the_surrogates() {
    let ranges: Vec<_> = SymbolSet::all_chars().ranges().collect();
    assert_eq!(ranges, ['\0'..='\u{D7FF}', '\u{E000}'..=char::MAX]);
}
