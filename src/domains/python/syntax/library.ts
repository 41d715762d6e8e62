/** What the functions of Python and its scientific libraries do. One that is not listed may do anything. */
import { words } from "./vocabulary";

const within = (module: string, names: string): string[] =>
  [...words(names)].map((name) => `${module}.${name}`);

const UNARY = `abs absolute fabs sqrt cbrt square exp exp2 expm1 log log2 log10 log1p sin cos tan
  arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh floor ceil trunc rint sign negative
  reciprocal conj conjugate isnan isinf isfinite logical_not invert deg2rad rad2deg radians degrees`;
const BINARY = `add subtract multiply divide true_divide floor_divide power mod fmod remainder
  maximum minimum fmax fmin hypot arctan2 logaddexp copysign heaviside logical_and logical_or
  logical_xor bitwise_and bitwise_or bitwise_xor left_shift right_shift equal not_equal less
  less_equal greater greater_equal gcd lcm matmul dot outer`;
const REDUCTIONS = `sum prod mean std var min max argmin argmax all any cumsum cumprod median
  quantile argsort nonzero trace round clip repeat take searchsorted diff cov unique count_nonzero`;

/** The position at which a function takes `out`. */
export const OUT_POSITIONS = new Map([
  ...within("numpy", UNARY).map((name) => [name, 1] as const),
  ...within("numpy", `${BINARY} round around`).map((name) => [name, 2] as const),
  ...within("numpy", "clip take sum cumsum cumprod").map((name) => [name, 3] as const),
]);

/** Pure, and the result may be an argument, or a view of it. */
export const VIEWS = new Set([
  ...within(
    "numpy",
    `asarray asanyarray ascontiguousarray asfortranarray asmatrix atleast_1d
    atleast_2d atleast_3d reshape ravel squeeze transpose swapaxes moveaxis expand_dims broadcast_to
    flip fliplr flipud rot90 diag diagonal real imag split array_split hsplit vsplit frombuffer
    nditer lib.stride_tricks.sliding_window_view lib.stride_tricks.as_strided`,
  ),
  ...within(
    "torch",
    `as_tensor from_numpy reshape squeeze unsqueeze transpose permute flatten
    split chunk unbind narrow diagonal`,
  ),
  ...within("pandas", "DataFrame Series Index"),
  "getattr",
  "memoryview",
  "functools.partial",
]);

/** Pure, and the result is new but holds the arguments' items. */
export const COLLECTORS = new Set([
  ...words("list tuple set frozenset dict sorted reversed iter filter copy.copy"),
  ...within("collections", "deque OrderedDict"),
  ...within("itertools", "chain chain.from_iterable islice"),
  ...within("heapq", "nsmallest nlargest"),
]);

/** Pure, and the result yields tuples of the arguments' items. */
export const ZIPPERS = new Set([
  "zip",
  "enumerate",
  ...within(
    "itertools",
    "product combinations combinations_with_replacement permutations pairwise zip_longest",
  ),
]);

/** Pure, and the result cannot be changed. */
export const SCALARS = words(
  "len int float complex bool str repr ord chr range isinstance hash format",
);

const PURE = new Set([
  ...VIEWS,
  ...COLLECTORS,
  ...ZIPPERS,
  ...SCALARS,
  ...words(`abs all any ascii bin bytearray bytes callable divmod hasattr hex issubclass map max min
    oct pow round slice sum type copy.deepcopy json.loads json.dumps pathlib.Path fractions.Fraction
    decimal.Decimal datetime.datetime datetime.date datetime.timedelta datetime.datetime.strptime
    datetime.datetime.fromisoformat datetime.date.fromisoformat dateutil.parser.parse time.strptime
    collections.Counter collections.defaultdict functools.reduce numba.prange
    itertools.accumulate itertools.groupby itertools.repeat bisect.bisect bisect.bisect_left
    bisect.bisect_right os.path.join os.path.basename os.path.dirname os.path.splitext`),
  ...within(
    "numpy",
    `${UNARY} ${BINARY} ${REDUCTIONS} array matrix copy zeros ones empty full eye
    identity zeros_like ones_like empty_like full_like arange linspace logspace geomspace meshgrid
    indices ix_ fromiter fromfunction concatenate stack vstack hstack dstack column_stack row_stack
    block append insert delete tile pad roll resize sort lexsort partition argpartition where select
    argwhere flatnonzero take_along_axis compress extract isin in1d intersect1d union1d setdiff1d
    bincount digitize histogram histogram2d histogramdd amin amax ptp average percentile nansum
    nanmean nanstd nanvar nanmin nanmax nanargmin nanargmax nanmedian nanpercentile nanquantile
    corrcoef correlate convolve gradient interp trapz trapezoid polyfit polyval poly1d roots inner
    vdot cross kron tensordot einsum tril triu tril_indices triu_indices diag_indices unravel_index
    ravel_multi_index allclose isclose array_equal isscalar shape size ndim around angle unwrap sinc
    nan_to_num hanning hamming blackman packbits unpackbits apply_along_axis vectorize dtype finfo
    iinfo errstate bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 intp float16 float32
    float64 complex64 complex128 datetime64 timedelta64`,
  ),
  ...within(
    "torch",
    `${UNARY} ${BINARY} ${REDUCTIONS} tensor zeros ones empty full eye zeros_like
    ones_like empty_like full_like arange linspace cat stack where gather index_select sort topk mm
    bmm mv einsum norm cdist clamp pow mul div sub sigmoid relu softmax log_softmax logsumexp tril
    triu inverse allclose no_grad device`,
  ),
  ...within(
    "torch.nn.functional",
    `relu gelu silu softmax log_softmax linear conv1d conv2d pad
    one_hot normalize cosine_similarity cross_entropy mse_loss layer_norm`,
  ),
  ...within(
    "pandas",
    `concat merge merge_asof to_datetime to_numeric to_timedelta Timestamp
    Timedelta date_range isna isnull notna notnull cut qcut crosstab pivot_table get_dummies unique
    factorize melt Categorical`,
  ),
]);

const PURE_MODULES =
  /^(?:c?math|re|statistics|str|numpy\.(?:linalg|fft|polynomial)|torch\.(?:linalg|fft|special)|scipy\.(?:linalg|special|fft|fftpack|sparse|spatial|stats|signal|ndimage|integrate|interpolate|optimize))\./;
const UFUNC_METHOD = /^(numpy\.\w+)\.(?:reduce|accumulate|outer|reduceat)$/;

/** They call their first argument. */
export const CALLERS =
  /^(?:map|filter|functools\.(?:reduce|partial)|numpy\.(?:apply_along_axis|vectorize|fromfunction)|scipy\.integrate\.(?:\w*quad\w*|solve_\w+|odeint)|scipy\.optimize\.(?!linprog|nnls|linear_sum)\w+)$/;

/** They change their first argument, and do nothing else. */
export const MUTATORS = new Set([
  ...words("next setattr delattr bisect.insort bisect.insort_left bisect.insort_right"),
  ...within("heapq", "heappush heappop heapify heapreplace heappushpop"),
  ...within(
    "numpy",
    `put place putmask copyto fill_diagonal put_along_axis add.at subtract.at
    multiply.at maximum.at minimum.at`,
  ),
]);

/** What makes these impure. They leave their arguments alone, except that a shuffle does not. */
const OUTSIDE: [RegExp, string][] = [
  [
    /^(?:(?:numpy\.)?random|secrets|uuid)\.|^torch\.(?:rand|normal|bernoulli|multinomial|poisson)|^scipy\..*\.(?:rvs|rand\w*|bootstrap|permutation_test|monte_carlo_test|differential_evolution|basinhopping|dual_annealing|qmc\.\w+|resample)$(?<!signal\.resample)/,
    "draws random numbers",
  ],
  [
    /^time\.|^timeit\.default_timer$|^(?:datetime|pandas)\..*\.(?:now|utcnow|today)$/,
    "uses the clock",
  ],
  [
    /^(?:print|input|open)$|^(?:os|sys|glob|shutil|logging|warnings|tqdm|csv|gzip|h5py|matplotlib|scipy\.io)\.|^(?:json|pickle)\.(?:load|dump)$|^(?:numpy|torch|scipy\.sparse)\.(?:load|save|genfromtxt|fromfile)|^pandas\.read_/,
    "does input or output",
  ],
];

export const isPureFunction = (name: string): boolean =>
  PURE.has(name.replace(UFUNC_METHOD, "$1")) || (PURE_MODULES.test(name) && !outsideEffect(name));

export const outsideEffect = (name: string): string | undefined =>
  PURE.has(name) || name === "time.strptime"
    ? undefined
    : OUTSIDE.find(([pattern]) => pattern.test(name))?.[1];

/** The name is known to be in the library, which matters for `import *`. */
export const isListed = (name: string): boolean =>
  PURE.has(name) ||
  MUTATORS.has(name) ||
  /^numpy\.(?:linalg|fft|random|pi|inf|nan|newaxis)$/.test(name);

/** Decorators that leave a function's meaning as it is. */
export const TRANSPARENT =
  /^(?:staticmethod|classmethod|property|functools\.(?:lru_cache|cache|cached_property)|numba\.(?:n?jit|vectorize)|numpy\.vectorize|torch\.no_grad)$/;

/** Methods go by their names alone, since the source does not say what they are called on. */
export const VIEW_METHODS = words(`reshape ravel view squeeze unsqueeze transpose swapaxes permute
  expand diagonal detach contiguous numpy to_numpy to cpu cuda float double long t tocsr tocsc
  tocoo tolil`);

export const ITEM_METHODS = words("get pop popleft popitem setdefault");

export const PURE_METHODS = new Set([
  ...VIEW_METHODS,
  ...words(`${UNARY} ${REDUCTIONS} get keys values items copy index count union intersection
    difference symmetric_difference issubset issuperset isdisjoint most_common split rsplit
    splitlines strip lstrip rstrip join replace lower upper title capitalize startswith endswith
    find rfind partition format encode decode zfill ljust rjust isdigit isalpha isalnum isspace
    translate maketrans removeprefix removesuffix match fullmatch search findall finditer sub group groups
    groupdict start end span bit_length bit_count is_integer strftime strptime isoformat timestamp
    total_seconds date weekday astype tolist tobytes item flatten dot ptp toarray todense todok
    multiply getrow getcol power solve clone size dim numel mm matmul norm pow mul div clamp softmax
    sigmoid relu gather masked_fill topk groupby agg aggregate apply map transform merge assign
    drop dropna fillna isna isnull notna notnull isin between where mask rename reindex reset_index
    set_index sort_values sort_index drop_duplicates duplicated value_counts nunique head tail first
    last shift rolling rank corr describe idxmin idxmax nlargest nsmallest pivot pivot_table melt
    stack unstack iterrows itertuples to_dict to_list to_frame contains pdf logpdf cdf logcdf pmf
    logpmf sf ppf`),
]);

/** They change what they are called on, and do nothing else. So do PyTorch's that end in `_`. */
export const MUTATING_METHODS = words(`append appendleft extend extendleft insert remove pop popleft
  popitem clear sort reverse rotate add discard update setdefault subtract move_to_end
  difference_update intersection_update fill resize put itemset setflags setdiag eliminate_zeros
  sum_duplicates sort_indices`);

/** They change what they are called on, and of their arguments only what a shuffle is given. */
export const RANDOM_METHODS = words(`random rand randn randint randrange integers normal gauss
  standard_normal uniform choice choices sample shuffle permutation binomial poisson exponential
  gamma beta multinomial multivariate_normal lognormal dirichlet rvs normal_ uniform_ random_
  bernoulli_ exponential_`);

export const FILE_METHODS = words(`read readline readlines write writelines writerow writerows seek
  flush close read_text read_bytes write_text write_bytes to_csv tofile create_dataset create_group`);

/** Attributes that describe an array, and those that show its own contents another way. */
export const DESCRIPTIONS = words("shape size ndim dtype nbytes itemsize");
export const VIEW_ATTRIBUTES = words("T real imag flat values loc iloc at iat");
