//! Chooses among names by what a user has typed.

/// At most `most` candidates whose names hold the letters of `typed` in order, in any case: those
/// that start with it, and then the others. It also says whether any may have been left out.
pub(crate) fn best_matches<T>(
    candidates: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
    typed: &str,
    most: usize,
) -> (Vec<T>, bool) {
    let (mut starting, mut others) = (Vec::new(), Vec::new());
    for candidate in candidates {
        if starts_with(name(&candidate), typed) {
            starting.push(candidate);
        } else if others.len() <= most && holds_letters(name(&candidate), typed) {
            others.push(candidate);
        }
        if starting.len() > most {
            break;
        }
    }
    starting.append(&mut others);
    let is_cut = starting.len() > most;
    starting.truncate(most);
    (starting, is_cut)
}

fn starts_with(name: &str, typed: &str) -> bool {
    let mut rest = folded(name);
    folded(typed).all(|letter| rest.next() == Some(letter))
}

fn holds_letters(name: &str, typed: &str) -> bool {
    let mut rest = folded(name);
    folded(typed).all(|letter| rest.any(|next| next == letter))
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}
