//! Finding codes that belong to no one format.

crate::model::rules! {
    ENCODING = Invalid "source/encoding" {
        summary: "The file is not Unicode text",
        reason: "Schemas are read as UTF-8, or as UTF-16 after a byte order mark. A guess at any other encoding \
                 could change names, defaults and hashes without a trace.",
        example: "A doc string with `é`, saved as Windows-1252.",
        fix: "save the file as UTF-8",
    }
    REMOVED = Warning "source/removed" {
        summary: "A schema file was removed",
        reason: "Nothing is left to compare, but data written with the schema may still exist, and programs \
                 outside this project may still use it.",
        example: "`refund.avsc` is in the earlier version, and neither it nor a moved copy is in this one.",
        fix: "restore the file if anything still writes or reads it",
    }
    AMBIGUOUS_REFERENCE = Warning "source/ambiguous-reference" {
        summary: "Two equally near files declare a name",
        reason: "A reference is taken from the nearest file that declares it. Between equally near files the \
                 first in path order is used, which may not be the one that your build uses.",
        example: "`money.avsc` and `money-old.avsc` both declare `shop.Money`, in the same folder.",
        fix: "keep one declaration, or move the other further away",
    }
    UNREADABLE_BASELINE = Undecided "source/unreadable-baseline" {
        summary: "The earlier version cannot be parsed",
        reason: "Earlier versions are read leniently, but nothing could be saved from this one, so there is no \
                 proof either way.",
        example: "The earlier version holds merge conflict markers.",
        fix: "compare with a revision that parses, or pass `--undecided warn` for the change that repairs it",
    }
    VERSION_SKIPPED = Warning "source/version-skipped" {
        summary: "An older version in the history cannot be parsed",
        reason: "No program can have written data with it, so a transitive check passes over it.",
        example: "A commit with merge conflict markers, repaired by the next one.",
        fix: "nothing, if the version was never released",
    }
    FORMAT_CHANGED = Breaking "source/format-changed" {
        summary: "The earlier version is in another schema language",
        reason: "Readers of one format cannot read messages of another.",
        example: "A subject with Avro versions is given a Protobuf file.",
        fix: "use a new subject for the new format",
    }
    NO_COMPARISON = Undecided "source/no-comparison" {
        summary: "The format's plug-in cannot compare versions",
        reason: "The schema has changed, and nothing can prove that the change is compatible.",
        example: "A plug-in that only validates is asked to check an edited file.",
        fix: "review the change and pass `--undecided warn`, or add `compare` to the plug-in",
    }
    NOT_COMPARABLE = Undecided "source/not-comparable" {
        summary: "The validity rule lets an invalid schema in, but it cannot be compared",
        reason: "What a faulty schema reads and writes is not known, so compatibility cannot be proved.",
        example: "A file with a syntax error is pushed to a subject whose validity rule is `none`.",
        fix: "repair the schema, or set the subject's compatibility rule to `none` as well",
    }
}
