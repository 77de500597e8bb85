//! The finding codes about project files.

crate::model::rules! {
    EXPIRED = Warning "waiver/expired" {
        summary: "A waiver's `until` has passed",
        reason: "It no longer waives anything, so that an exception cannot quietly become the rule.",
        example: "`until = 2020-01-31` in an `[[allow]]`.",
        fix: "remove it, or give it a later date",
    }
    UNUSED = Note "waiver/unused" {
        summary: "A waiver matches no finding",
        reason: "Left in place, it would let a later break of the same kind through unseen. It is only a note, \
                 because every waiver becomes unused once its change is merged.",
        example: "A waiver for a field that the baseline now has too.",
        fix: "remove it once its change is merged and pushed, or correct its `file` or `path`",
    }
    UNMATCHED_PATTERN = Warning "project/unmatched-pattern" {
        summary: "A pattern in the project file matches no schema",
        reason: "The schemas that it was meant for are not checked, or are checked with other settings.",
        example: "`include = [\"schemas/\", \"evnets/\"]`.",
        fix: "correct the pattern, or remove it",
    }
    NOT_STAGED = Note "project/not-staged" {
        summary: "The project file has edits that are not staged",
        reason: "`--staged` judges what would be committed, by the settings that would be committed.",
        example: "A waiver is added to `schemactl.toml`, but only the schema is staged.",
        fix: "stage the file with `git add`",
    }
}
