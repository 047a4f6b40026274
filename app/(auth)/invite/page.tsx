export { Invitation as default } from "@/components/auth/invitation";
