import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  PointerSensor,
  useSensor,
  useSensors,
  type Announcements,
  type UniqueIdentifier,
} from "@dnd-kit/core";
import { SortableContext, sortableKeyboardCoordinates, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { useId, type ReactNode } from "react";

const POINTER = { activationConstraint: { distance: 4 } };
const KEYBOARD = { coordinateGetter: sortableKeyboardCoordinates };

interface DragAreaProps {
  ids: number[];
  onDrop: (id: number, index: number) => void;
  children: ReactNode;
}

/** Lets the rows inside be dragged into a new order, by mouse, touch or keyboard. */
export function DragArea({ ids, onDrop, children }: DragAreaProps): ReactNode {
  const sensors = useSensors(useSensor(PointerSensor, POINTER), useSensor(KeyboardSensor, KEYBOARD));
  const indexOf = (id: UniqueIdentifier): number => ids.indexOf(Number(id));
  const announcements: Announcements = {
    onDragStart: ({ active }) => `Picked up rule ${indexOf(active.id) + 1}.`,
    onDragOver: ({ over }) => (over ? `Position ${indexOf(over.id) + 1} of ${ids.length}.` : undefined),
    onDragEnd: ({ over }) => (over ? `Dropped at position ${indexOf(over.id) + 1}.` : "Not moved."),
    onDragCancel: () => "Not moved.",
  };
  return (
    <DndContext
      id={useId()}
      sensors={sensors}
      collisionDetection={closestCenter}
      accessibility={{ announcements }}
      onDragEnd={({ active, over }) =>
        over && over.id !== active.id && onDrop(Number(active.id), indexOf(over.id))
      }
    >
      <SortableContext items={ids} strategy={verticalListSortingStrategy}>
        {children}
      </SortableContext>
    </DndContext>
  );
}
