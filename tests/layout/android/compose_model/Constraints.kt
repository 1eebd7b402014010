package androidx.constraintlayout.compose

import androidx.compose.foundation.layout.LayoutScopeMarker
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.*
import model.*

enum class Visibility { Visible, Invisible, Gone }

class ChainStyle(val spread: String, val bias: Float = .5f) {
    companion object {
        val Spread = ChainStyle("evenly"); val SpreadInside = ChainStyle("between"); val Packed = ChainStyle("")
        fun Packed(bias: Float) = ChainStyle("", bias)
    }
}

/** A limit of -1 is the size of the contents. */
open class Dimension(val kind: String, val amount: Float = 0f, val least: Float = 0f, val most: Float = INF) {
    class Coercible(kind: String) : Dimension(kind)
    class MaxCoercible(kind: String, least: Float) : Dimension(kind, least = least)

    companion object {
        val fillToConstraints = Coercible("fill")
        val preferredWrapContent = Coercible("shrink")
        fun percent(percent: Float) = Dimension("percent", percent)
        fun ratio(ratio: String) = ratio.split(":").let { (a, b) -> Dimension("ratio", a.toFloat() / b.toFloat()) }
    }
}

fun Dimension.Coercible.atLeast(dp: Dp) = Dimension.MaxCoercible(kind, dp.value)
fun Dimension.Coercible.atMost(dp: Dp) = Dimension(kind, most = dp.value)
fun Dimension.MaxCoercible.atMost(dp: Dp) = Dimension(kind, 0f, least, dp.value)
val Dimension.Coercible.atLeastWrapContent get() = Dimension.MaxCoercible(kind, -1f)
val Dimension.Coercible.atMostWrapContent get() = Dimension(kind, most = -1f)
val Dimension.MaxCoercible.atMostWrapContent get() = Dimension(kind, 0f, least, -1f)

open class Line(val owner: ConstrainedLayoutReference?, val at: Axis.() -> Float)
class VerticalAnchor(owner: ConstrainedLayoutReference?, at: Axis.() -> Float) : Line(owner, at)
class HorizontalAnchor(owner: ConstrainedLayoutReference?, at: Axis.() -> Float) : Line(owner, at)
class BaselineAnchor(owner: ConstrainedLayoutReference?, at: Axis.() -> Float) : Line(owner, at)

/** Margins are before and after it, and then those beside a gone view. */
open class LayoutReference(private val of: ConstrainedLayoutReference?, val margins: List<Dp>, val weight: Float) {
    val view get() = of ?: this as ConstrainedLayoutReference
}

class ConstrainedLayoutReference : LayoutReference(null, List(4) { 0.dp }, Float.NaN) {
    var node: Node? = null
    var rules: ConstrainScope? = null
    val isGone get() = rules?.visibility == Visibility.Gone
    val start = VerticalAnchor(this) { span(view)[0] }
    val end = VerticalAnchor(this) { span(view)[1] }
    val top = HorizontalAnchor(this) { span(view)[0] }
    val bottom = HorizontalAnchor(this) { span(view)[1] }
    val baseline = BaselineAnchor(this) { span(view)[0] + baselineOf(view) }
}

open class Anchorable<A : Line> {
    var line: Line? = null
    private var margins = listOf(0f, 0f)
    val margin get() = margins[if (line?.owner?.isGone == true) 1 else 0]
    fun linkTo(anchor: A, margin: Dp = 0.dp, goneMargin: Dp = 0.dp) { line = anchor; margins = listOf(margin.value, goneMargin.value) }
}

class BaselineAnchorable : Anchorable<BaselineAnchor>() { fun linkTo(anchor: HorizontalAnchor) { line = anchor } }

private val whole = ConstrainedLayoutReference()

open class Chain(val members: List<LayoutReference>, val style: ChainStyle, val ends: List<Anchorable<*>>) { val parent = whole }
class HorizontalChain(members: List<LayoutReference>, style: ChainStyle, val start: Anchorable<VerticalAnchor> = Anchorable(), val end: Anchorable<VerticalAnchor> = Anchorable()) : Chain(members, style, listOf(start, end))
class VerticalChain(members: List<LayoutReference>, style: ChainStyle, val top: Anchorable<HorizontalAnchor> = Anchorable(), val bottom: Anchorable<HorizontalAnchor> = Anchorable()) : Chain(members, style, listOf(top, bottom))

@LayoutScopeMarker class ConstrainScope {
    val parent = whole
    val start = Anchorable<VerticalAnchor>(); val end = Anchorable<VerticalAnchor>()
    val top = Anchorable<HorizontalAnchor>(); val bottom = Anchorable<HorizontalAnchor>()
    val baseline = BaselineAnchorable()
    var width = Dimension("wrap"); var height = Dimension("wrap")
    var horizontalBias = .5f; var verticalBias = .5f
    var visibility = Visibility.Visible
    var orbit: Triple<ConstrainedLayoutReference, Float, Dp>? = null

    fun centerHorizontallyTo(other: ConstrainedLayoutReference, bias: Float = .5f) { start.linkTo(other.start); end.linkTo(other.end); horizontalBias = bias }
    fun centerVerticallyTo(other: ConstrainedLayoutReference, bias: Float = .5f) { top.linkTo(other.top); bottom.linkTo(other.bottom); verticalBias = bias }
    fun centerTo(other: ConstrainedLayoutReference) { centerHorizontallyTo(other); centerVerticallyTo(other) }
    fun circular(other: ConstrainedLayoutReference, angle: Float, distance: Dp) { orbit = Triple(other, angle, distance) }
}

@LayoutScopeMarker class ConstraintLayoutScope {
    val chains = List(2) { mutableListOf<Chain>() }

    fun createRef() = ConstrainedLayoutReference()
    fun createRefs() = List(5) { createRef() }
    fun Modifier.constrainAs(ref: ConstrainedLayoutReference, constrainBlock: ConstrainScope.() -> Unit) =
        then(Step(data = ref.also { it.rules = ConstrainScope().apply(constrainBlock) }))

    fun createGuidelineFromStart(offset: Dp) = VerticalAnchor(null) { offset.value }
    fun createGuidelineFromStart(fraction: Float) = VerticalAnchor(null) { extent * fraction }
    fun createGuidelineFromEnd(offset: Dp) = VerticalAnchor(null) { extent - offset.value }
    fun createGuidelineFromTop(offset: Dp) = HorizontalAnchor(null) { offset.value }
    fun createGuidelineFromTop(fraction: Float) = HorizontalAnchor(null) { extent * fraction }
    fun createGuidelineFromBottom(offset: Dp) = HorizontalAnchor(null) { extent - offset.value }

    private fun Axis.furthest(elements: Array<out LayoutReference>, side: Int) =
        elements.map { span(it.view)[side] }.let { if (side == 0) it.minOrNull() else it.maxOrNull() } ?: 0f
    fun createStartBarrier(vararg elements: LayoutReference, margin: Dp = 0.dp) = VerticalAnchor(null) { furthest(elements, 0) + margin.value }
    fun createEndBarrier(vararg elements: LayoutReference, margin: Dp = 0.dp) = VerticalAnchor(null) { furthest(elements, 1) + margin.value }
    fun createTopBarrier(vararg elements: LayoutReference, margin: Dp = 0.dp) = HorizontalAnchor(null) { furthest(elements, 0) + margin.value }
    fun createBottomBarrier(vararg elements: LayoutReference, margin: Dp = 0.dp) = HorizontalAnchor(null) { furthest(elements, 1) + margin.value }

    fun createHorizontalChain(vararg elements: LayoutReference, chainStyle: ChainStyle = ChainStyle.Spread) = HorizontalChain(elements.toList(), chainStyle).also(chains[0]::add)
    fun createVerticalChain(vararg elements: LayoutReference, chainStyle: ChainStyle = ChainStyle.Spread) = VerticalChain(elements.toList(), chainStyle).also(chains[1]::add)
    fun constrain(ref: HorizontalChain, constrainBlock: HorizontalChain.() -> Unit) = ref.constrainBlock()
    fun constrain(ref: VerticalChain, constrainBlock: VerticalChain.() -> Unit) = ref.constrainBlock()
    fun LayoutReference.withHorizontalChainParams(startMargin: Dp = 0.dp, endMargin: Dp = 0.dp, startGoneMargin: Dp = 0.dp, endGoneMargin: Dp = 0.dp, weight: Float = Float.NaN) =
        LayoutReference(view, listOf(startMargin, endMargin, startGoneMargin, endGoneMargin), weight)
    fun LayoutReference.withVerticalChainParams(topMargin: Dp = 0.dp, bottomMargin: Dp = 0.dp, topGoneMargin: Dp = 0.dp, bottomGoneMargin: Dp = 0.dp, weight: Float = Float.NaN) =
        LayoutReference(view, listOf(topMargin, bottomMargin, topGoneMargin, bottomGoneMargin), weight)
}

/** One axis, in a container of one extent. `wrapped` is a view as it measures itself. */
class Axis(
    private val axis: Int,
    val extent: Float,
    private val chains: List<Chain>,
    private val wrapped: (ConstrainedLayoutReference) -> Placed,
    private val otherSide: (ConstrainedLayoutReference) -> Float?,
    private val earlier: Axis?,
) {
    private val waiting = mutableSetOf<ConstrainedLayoutReference>()
    var hasCycle = false
    private val spans = mutableMapOf(whole to listOf(0f, extent))

    /** Amounts that are not negative if everything fits. */
    val slacks = mutableListOf<Float>()

    fun baselineOf(view: ConstrainedLayoutReference) = if (view.isGone) 0f else wrapped(view).baseline ?: 0f

    fun span(view: ConstrainedLayoutReference): List<Float> {
        if (view !in spans) {
            if (view in waiting) return (earlier?.span(view) ?: listOf(0f, 0f)).also { hasCycle = true }
            val chain = chains.find { each -> each.members.any { it.view == view } }
            waiting += chain?.members?.map { it.view } ?: listOf(view)
            if (chain != null) string(chain) else spans[view] = place(view)
            for (each in chain?.members?.map { it.view } ?: listOf(view)) if (!each.isGone) slacks += listOf(span(each)[0], extent - span(each)[1])
        }
        return spans.getValue(view)
    }

    private fun dimension(view: ConstrainedLayoutReference) = view.rules!!.let { if (axis == 0) it.width else it.height }

    private fun size(view: ConstrainedLayoutReference, room: Float?): Float {
        val dimension = dimension(view)
        val own by lazy { wrapped(view).size[axis] }
        val wanted = when (dimension.kind) {
            "percent" -> dimension.amount * extent
            "ratio" -> otherSide(view)?.let { if (axis == 0) it * dimension.amount else it / dimension.amount } ?: 0f
            "fill" -> room ?: own
            "shrink" -> minOf(own, room ?: own)
            else -> own
        }
        val (least, most) = listOf(dimension.least, dimension.most).map { if (it < 0) own else it }
        return if (view.isGone) 0f else maxOf(least, minOf(wanted, most))
    }

    private fun needed(view: ConstrainedLayoutReference) = size(view, if (dimension(view).kind == "fill") 0f else null)

    private fun place(view: ConstrainedLayoutReference): List<Float> {
        val rules = view.rules!!
        val sides = if (axis == 0) listOf(rules.start, rules.end) else listOf(rules.top, rules.bottom)
        val (low, high) = sides.mapIndexed { side, link -> link.line?.let { it.at(this) + if (view.isGone) 0f else link.margin * (1 - 2 * side) } }
        val size = size(view, if (low != null && high != null) high - low else null)
        val (level, orbit) = rules.baseline.line?.takeIf { axis == 1 } to rules.orbit
        val start = when {
            orbit != null -> Math.toRadians(orbit.second.toDouble()).let {
                span(orbit.first).sum() / 2 - size / 2 + orbit.third.value * (if (axis == 0) Math.sin(it) else -Math.cos(it)).toFloat()
            }
            level != null -> level.at(this) - baselineOf(view)
            low == null || high == null -> low ?: high?.minus(size) ?: 0f
            else -> low + (high - low - size) * if (axis == 0) rules.horizontalBias else rules.verticalBias
        }
        if (low != null && high != null && !view.isGone) slacks += high - low - needed(view)
        return listOf(start, start + size)
    }

    private fun string(chain: Chain) {
        val shown = chain.members.filter { !it.view.isGone }
        val (low, high) = chain.ends.mapIndexed { side, link -> link.line?.at?.invoke(this) ?: (extent * side) }
        fun margin(member: LayoutReference, side: Int): Float {
            val beside = chain.members.getOrNull(chain.members.indexOf(member) - 1 + 2 * side) ?: return chain.ends[side].margin
            return member.margins[side + if (beside.view.isGone) 2 else 0].value
        }
        val room = high - low - shown.map { margin(it, 0) + margin(it, 1) }.sum()
        val weights = shown.map { if (dimension(it.view).kind != "fill") 0f else if (it.weight.isNaN()) 1f else it.weight }
        val spare = room - shown.map { needed(it.view) }.sum()
        val left = room - shown.filterIndexed { at, _ -> weights[at] == 0f }.map { needed(it.view) }.sum()
        val sizes = shown.mapIndexed { at, it -> size(it.view, if (weights[at] > 0) left * weights[at] / weights.sum() else needed(it.view) + spare) }
        val starts = Spacing(0f, if (chain.style.spread == "") chain.style.bias else 0f, chain.style.spread).starts(sizes, room)
        var (margins, reached) = 0f to low
        for (member in chain.members) {
            val at = shown.indexOf(member)
            if (at < 0) { spans[member.view] = listOf(reached, reached); continue }
            val start = low + starts[at] + margins + margin(member, 0)
            spans[member.view] = listOf(start, start + sizes[at])
            margins += margin(member, 0) + margin(member, 1)
            reached = start + sizes[at]
        }
        slacks += spare
    }
}

@Composable fun ConstraintLayout(modifier: Modifier = Modifier, content: @Composable ConstraintLayoutScope.() -> Unit) {
    val scope = ConstraintLayoutScope()
    val views = nodesOf { scope.content() }.map { node -> (node.data as ConstrainedLayoutReference).also { it.node = node } }
    emit(modifier.steps) { limits ->
        val known = mutableMapOf<Pair<Any, Float?>, Placed>()
        fun Axis.length(view: ConstrainedLayoutReference) = span(view).let { it[1] - it[0] }
        fun solved(axis: Int, other: Axis?): Axis {
            fun round(extent: Float, earlier: Axis?) = Axis(axis, extent, scope.chains[axis], { view ->
                val width = other?.takeIf { axis == 1 }?.length(view)
                known.getOrPut(view to width) { view.node!!.measure(limits.loose().let { if (width == null) it else it.exactly(0, width) }) }
            }, { other?.length(it) }, earlier).apply { views.forEach(::span) }
            // Anchors that go in a circle are equations, which repeating comes close to solving.
            fun at(extent: Float) = (1..30).fold(round(extent, null)) { last, _ -> if (last.hasCycle) round(extent, last) else last }
            if (limits.min[axis] == limits.max[axis]) return at(limits.max[axis])
            // It is just large enough for all that more room would help.
            val (near, far) = listOf(16384f, 32768f).map { at(it).slacks }
            val needs = near.zip(far).filter { (a, b) -> b - a > 16 }.map { (a, b) -> 16384 - a * 16384 / (b - a) }
            return at(limits.fit(axis, needs.maxOrNull() ?: 0f))
        }
        var across = solved(0, null)
        if (views.any { it.rules!!.width.kind == "ratio" }) across = solved(0, solved(1, across))
        val axes = listOf(across, solved(1, across))
        Placed(both { axes[it].extent }, views.filter { !it.isGone }.map { view ->
            val size = both { axes[it].length(view) }
            both { axes[it].span(view)[0] } to view.node!!.measure(Limits(size, size))
        })
    }
}
