/// Merges two edits of `base` line by line. `None` if they changed the same lines differently.
pub(crate) fn merge_text(base: &str, ours: &str, theirs: &str) -> Option<String> {
    if ours == base || ours == theirs {
        return Some(theirs.to_owned());
    }
    if theirs == base {
        return Some(ours.to_owned());
    }
    // With a line break added to all three, adding a line at the end does not count as changing the last one.
    let [base, ours, theirs] = [base, ours, theirs].map(|text| format!("{text}\n"));
    let mut merged = diffy::merge(&base, &ours, &theirs).ok()?;
    merged.pop();
    Some(merged)
}

#[cfg(test)]
mod tests {
    use super::merge_text;

    #[test]
    fn merges_separate_lines_and_refuses_the_same_one() {
        assert_eq!(merge_text("a\nb\nc", "a\nb\nc\nd", "A\nb\nc").as_deref(), Some("A\nb\nc\nd"));
        assert_eq!(
            merge_text("a\r\nb\r\nc\r\n", "A\r\nb\r\nc\r\n", "a\r\nb\r\nC\r\n").as_deref(),
            Some("A\r\nb\r\nC\r\n")
        );
        assert_eq!(merge_text("a\nb", "x\nb", "y\nb"), None);
    }
}
