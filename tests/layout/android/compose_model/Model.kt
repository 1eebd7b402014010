package model

const val INF = Float.POSITIVE_INFINITY

/** By axis. */
class Limits(val min: List<Float>, val max: List<Float>) {
    fun fit(axis: Int, size: Float) = size.coerceIn(min[axis], max[axis])
    fun with(axis: Int, low: Float, high: Float) = Limits(min.at(axis, low), max.at(axis, high))
    fun exactly(axis: Int, size: Float) = with(axis, size, size)
    fun loose() = Limits(listOf(0f, 0f), max)
    fun less(by: List<Float>) = Limits(both { maxOf(0f, min[it] - by[it]) }, both { maxOf(0f, max[it] - by[it]) })
}

fun both(value: (Int) -> Float) = List(2, value)
fun List<Float>.at(axis: Int, value: Float) = both { if (it == axis) value else this[it] }

class Placed(val size: List<Float>, val children: List<Pair<List<Float>, Placed>> = listOf(), val tag: String? = null)

typealias Measure = (Limits) -> Placed

class Step(
    val weight: Float = 0f,
    val pull: List<Float?> = listOf(null, null),
    val matchesParent: Boolean = false,
    val fills: Boolean = true,
    val tag: String? = null,
    val wrap: (Limits, Measure) -> Placed = { limits, inner -> inner(limits) },
)

class Node(private val steps: List<Step>, private val isText: Boolean, private val own: Measure) {
    val weight = steps.firstOrNull { it.weight > 0 }?.weight ?: 0f
    val matchesParent = steps.any { it.matchesParent }
    val fills = steps.all { it.fills }
    fun pull(axis: Int) = steps.firstNotNullOfOrNull { it.pull[axis] }

    fun measure(limits: Limits, from: Int = 0): Placed {
        val step = steps.getOrNull(from) ?: return own(limits)
        if (step.tag == null) return step.wrap(limits) { measure(it, from + 1) }
        if (isText) return Placed(both { limits.fit(it, textSizes.getValue(step.tag)[it]) }, tag = step.tag)
        return measure(limits, from + 1).let { Placed(it.size, it.children, step.tag) }
    }
}

/** There is no font here, so the caller says how large each text is. */
var textSizes = mapOf<String, List<Float>>()
val texts = mutableListOf<String>()
var askingIntrinsics = false
private var siblings = mutableListOf<Node>()

fun nodesOf(content: () -> Unit): List<Node> {
    val outer = siblings
    siblings = mutableListOf()
    content()
    return siblings.also { siblings = outer }
}

fun emit(steps: List<Step>, isText: Boolean = false, own: Measure = { Placed(it.min) }) {
    siblings.add(Node(steps, isText, own))
}

class Spacing(val gap: Float = 0f, val pull: Float = 0f, val spread: String = "") {
    fun starts(sizes: List<Float>, room: Float): List<Float> {
        val spare = room - sizes.sum() - gap * (sizes.size - 1)
        val extra = when (spread) {
            "between" -> spare / maxOf(1, sizes.size - 1)
            "evenly" -> spare / (sizes.size + 1)
            else -> 0f
        }
        val first = if (spread == "evenly") extra else spare * pull
        return sizes.runningFold(first) { at, size -> at + size + gap + extra }
    }
}

fun line(nodes: List<Node>, limits: Limits, axis: Int, spacing: Spacing, pull: Float): Placed {
    val placed = arrayOfNulls<Placed>(nodes.size)
    var used = 0f
    val shares = !(askingIntrinsics && limits.max[axis] == INF)
    for ((at, node) in nodes.withIndex()) if (node.weight == 0f || !shares) {
        placed[at] = node.measure(limits.loose().with(axis, 0f, maxOf(0f, limits.max[axis] - used)))
        used += placed[at]!!.size[axis] + spacing.gap
    }
    val weighted = nodes.indices.filter { placed[it] == null }
    val whole = if (limits.max[axis] == INF) limits.min[axis] else limits.max[axis]
    val unit = maxOf(0f, whole - used - spacing.gap * (weighted.size - 1)) / weighted.map { nodes[it].weight }.sum()
    for (at in weighted) {
        val share = unit * nodes[at].weight
        placed[at] = nodes[at].measure(limits.loose().with(axis, if (nodes[at].fills) share else 0f, share))
    }
    val sizes = placed.map { it!!.size[axis] }
    val breadth = placed.maxOfOrNull { it!!.size[1 - axis] } ?: 0f
    val size = both { limits.fit(it, if (it == axis) sizes.sum() + spacing.gap * (sizes.size - 1) else breadth) }
    val starts = spacing.starts(sizes, size[axis])
    return Placed(size, nodes.mapIndexed { at, node ->
        val spare = size[1 - axis] - placed[at]!!.size[1 - axis]
        both { if (it == axis) starts[at] else spare * (node.pull(it) ?: pull) } to placed[at]!!
    })
}

fun flow(nodes: List<Node>, limits: Limits, spacing: Spacing, lineGap: Float): Placed {
    val lines = mutableListOf(mutableListOf<Node>())
    var used = 0f
    for (node in nodes) {
        val width = node.measure(limits.loose()).size[0]
        if (used > 0 && used + width > limits.max[0] + 0.5f) { lines.add(mutableListOf()); used = 0f }
        lines.last().add(node)
        used += width + spacing.gap
    }
    val rows = lines.map { row -> Node(listOf(), false) { line(row, it.with(0, limits.min[0], it.max[0]), 0, spacing, 0f) } }
    return line(rows, limits, 1, Spacing(lineGap), 0f)
}

fun box(nodes: List<Node>, limits: Limits, passesMinimum: Boolean): Placed {
    val first = nodes.map { if (it.matchesParent) null else it.measure(if (passesMinimum) limits else limits.loose()) }
    val size = both { axis -> limits.fit(axis, first.maxOfOrNull { it?.size?.get(axis) ?: 0f } ?: 0f) }
    return Placed(size, nodes.mapIndexed { at, node ->
        val placed = first[at] ?: node.measure(Limits(size, size))
        both { (size[it] - placed.size[it]) * (node.pull(it) ?: 0f) } to placed
    })
}

private fun hex(text: String) = text.map { "%04x".format(it.code) }.joinToString("")

private fun report(placed: Placed, x: Float, y: Float) {
    placed.tag?.let { print("${hex(it)}:$x,$y,${x + placed.size[0]},${y + placed.size[1]} ") }
    for ((at, child) in placed.children) report(child, x + at[0], y + at[1])
}

/** Each line of input is a screen's number, its size, and `tag:width,height` for its texts. */
fun run(screens: List<() -> Unit>) = generateSequence(::readLine).forEach { job ->
    val words = job.trim().split(" ")
    textSizes = words.drop(3).map { it.split(":") }.associate { (tag, size) ->
        tag.chunked(4).map { it.toInt(16).toChar() }.joinToString("") to size.split(",").map(String::toFloat)
    }
    texts.clear()
    val size = both { words[1 + it].toFloat() }
    report(nodesOf(screens[words[0].toInt()]).single().measure(Limits(listOf(0f, 0f), size)), 0f, 0f)
    println("| " + texts.joinToString(" ", transform = ::hex))
}
