const onProduction = {
  clauses: [
    { path: "$.connection", op: "in", value: ["prod", "production"], ignore_case: true, required: true },
  ],
};

export const STARTER_RULES = [
  { label: "hold production database writes", tool_name_glob: "db.write", args_match: onProduction },
  { label: "hold payments", tool_name_glob: "payment*" },
  { label: "hold charges", tool_name_glob: "*.charge" },
  { label: "hold refunds", tool_name_glob: "*.refund" },
  { label: "hold transfers", tool_name_glob: "*.transfer" },
  { label: "hold deletes", tool_name_glob: "*delete*" },
  { label: "hold drops", tool_name_glob: "*.drop" },
];
