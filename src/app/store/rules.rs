//! The finding codes of a registry's own rules.

crate::model::rules! {
    REFERENCE_MISSING = Invalid "registry/reference-missing" {
        summary: "A reference leads to nothing that can be registered",
        reason: "The integrity rule wants every reference to exist, whatever the validity rule allows. A published \
                 version never refers to a draft, since a draft can change.",
        example: "An order is published while the draft of `Money` that it uses is not.",
        fix: "supply the referenced file, or publish its draft first",
    }
    REFERENCE_CYCLE = Invalid "registry/reference-cycle" {
        summary: "Files refer to each other",
        reason: "Most registries register references first, so they cannot hold a cycle. The integrity rule keeps \
                 a store fit to move to one of them.",
        example: "order.avsc uses `Customer`, and customer.avsc uses `Order`.",
        fix: "define the types of the cycle in one file, or set the integrity rule without `no-cycles`",
    }
    DUPLICATE_SUBJECT = Invalid "registry/duplicate-subject" {
        summary: "Two different files of one push have the same subject",
        reason: "Both would become versions of it, in an order that nobody chose.",
        example: "v1/order.avsc and v2/order.avsc both define `shop.Order`.",
        fix: "push them one at a time, oldest first, or give one a --subject",
    }
}
