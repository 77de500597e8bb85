$schema: https://json-schema.org/draft/2020-12/schema
title: Address
type: object
additionalProperties: false
properties:
  city: {type: string}
  postcode: {type: string, pattern: "^[0-9]{4,5}$"}
