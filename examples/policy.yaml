# yaml-language-server: $schema=../policy.schema.json
name: Support agent
default_verdict: audit

rules:
  - label: never drop tables
    tool_name_glob: "*.drop_table"
    verdict: deny

  - label: hold refunds above 100
    tool_name_glob: payments.refund
    verdict: pending_approval
    args_match:
      clauses:
        - { path: $.amount, op: gt, value: 100, required: true }
    show_args: [$.order, $.amount]
    notes: Check that the order wasn't refunded before.

  - label: hold production writes
    tool_name_glob: db.write
    verdict: pending_approval
    args_match:
      clauses:
        - { path: $.connection, op: eq, value: prod, required: true }
    show_args: [$.sql]

  - label: redact card numbers in email
    tool_name_glob: email.send
    verdict: sanitize
    sanitize:
      presets: [credit_card]

  - label: allow lookups
    tool_name_glob: "*.lookup"
    verdict: allow

tests:
  - name: a large refund waits for a reviewer
    call: { tool_name: payments.refund, arguments: { order: A-1042, amount: 249.9 } }
    verdict: pending_approval
    rule: hold refunds above 100

  - name: a refund of exactly 100 goes through
    call: { tool_name: payments.refund, arguments: { order: A-1043, amount: 100 } }
    verdict: audit

  - name: a refund with no readable amount waits too
    call: { tool_name: payments.refund, arguments: { order: A-1044, amount_cents: 500000 } }
    verdict: pending_approval

  - name: tables cannot be dropped
    call: { tool_name: db.drop_table, arguments: { table: orders } }
    verdict: deny
