"""What an app's layouts have beyond rows and columns: ties, and views that the app takes away."""

from __future__ import annotations

from collections.abc import Callable

from layout.base.geometry import Axis
from layout.tree.nodes import ANY_SIZE, Arrange, Fixed, Flex, Hug, Node, Props
from layout.write.compose.constraints import Child, Constraints
from layout.write.compose.functions import Function
from layout.write.compose.kotlin import Call, statement
from layout.write.compose.lengths import Lengths
from layout.write.compose.placing import HOLE, Placer


class ViewPlacer(Placer):
    def __init__(
        self,
        tree: Node,
        lengths: Lengths,
        function: Function,
        words: Callable[[Node], str],
        condition: Callable[[Node], str],
    ) -> None:
        """`words` and `condition` are only asked about views."""
        super().__init__(tree, ANY_SIZE, lengths)
        self._function, self._words, self._when = function, words, condition

    def _condition(self, node: Node) -> str:
        return "" if node.view is None else self._when(node)

    def inside(self, node: Node) -> Call:
        props = node.at(ANY_SIZE)
        if props.arrange is not Arrange.TIED:
            return super().inside(node)
        children = [Child(c.at(ANY_SIZE), self._words(c), self._when(c)) for c in node.children]
        made = Constraints(children, self._lengths, self._function.new_name)
        call = Call("ConstraintLayout", own=self._lengths.around(props.padding))
        call.children += map(statement, made.declarations)
        for child, modifier in zip(node.children, made.modifiers, strict=True):
            own = child.at(ANY_SIZE)
            sizes = [self._untied_size(child, own, axis) for axis in Axis]
            call.children.append(
                Call(HOLE, placing=[modifier, *self._box(child, own, sizes)], node=child)
            )
        return call

    def _untied_size(self, node: Node, props: Props, axis: Axis) -> list[str]:
        """The part of its size that its constraints don't give."""
        if isinstance(size := props.size(axis), Flex):
            return self._intrinsic(node, axis)
        return self._size(node, props, axis) if isinstance(size, Fixed | Hug) else []
