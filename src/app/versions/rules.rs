//! The finding codes about lines of versions.

crate::model::rules! {
    RELEASED_VERSION_CHANGED = Breaking "source/released-version-changed" {
        summary: "A released version's file has changed in meaning, or is gone",
        reason: "With `immutable-versions`, a version's number always means the same schema, since programs keep \
                 the copy that they first fetched.",
        example: "A property is added to `click/jsonschema/1-0-0`.",
        fix: "restore the file, and make the change in a new version",
    }
    UNLISTED_VERSION = Warning "source/unlisted-version" {
        summary: "A new file looks like another's next version, but was not compared with it",
        reason: "A new file passes, so a break between two versions is not seen unless the project says that they \
                 are versions of one schema.",
        example: "`order/v2.avsc` is added beside `order/v1.avsc`.",
        fix: "list its pattern under `versions` in schemactl.toml",
    }
    VERSION_OUT_OF_ORDER = Breaking "registry/version-out-of-order" {
        summary: "An earlier version's file would be registered after a later one",
        reason: "It would become the subject's latest version, which producers take and later pushes are compared with.",
        example: "`1-0-0` is edited after `1-0-1` was pushed.",
        fix: "make the change in a new version, or name only the new versions in the push",
    }
}
