export { PoliciesPage as default } from "@/components/policies/policies-page";
