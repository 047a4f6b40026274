export { EventsPage as default } from "@/components/events/events-page";
