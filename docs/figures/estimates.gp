# Draws estimates.svg from the held-out rows of solutions/timed/h200.tsv. In this folder: gnuplot estimates.gp
sizes = "512x512x512 4000x300x1000 1520x1488x1456 2048x2048x2048"
colours = "#d55e00 #009e73 #0072b2 #7a4fa3"
# The marks are characters, since WeasyPrint 57 fails on gnuplot's own.
marked = 'with points pointtype word("■ ● ▲ ▼", i) textcolor rgb word(colours, i)'
rows(i) = "< awk '/held-out/ { row += $1 != last; last = $1; sub(/.*\\//, \"\", $1); sub(/\\.cu/, \"\", $1); " . \
          "if ($2 == \"" . word(sizes, i) . "\") print $1, row, 1e6 * $3, 1e6 * $4 }' ../../solutions/timed/h200.tsv"
set encoding utf8
set terminal svg size 960, 480 font "Helvetica,13" background "#fbfbf9" noenhanced
set output "estimates.svg"
set multiplot layout 1, 2
set border 3
set tics nomirror
set grid linecolor "#c5cbd3"

set logscale xy
set xrange [2:4e4]
set yrange [2:4e4]
set xlabel "measured on an H200, in microseconds"
set ylabel "estimated, in microseconds"
set key top left
plot x linecolor "#666666" title "no error", \
     for [i = 1:4] rows(i) using 3:4 @marked title word(sizes, i)

unset logscale
unset key
unset ylabel
set xrange [-60:60]
set yrange [22.7:0.3]
set xlabel "error, in per cent; the band is 15"
set object rectangle from -15, graph 0 to 15, graph 1 behind fillcolor "#e3e9f0" fillstyle solid noborder
plot for [i = 1:4] rows(i) using (100 * ($4 / $3 - 1)):2:ytic(1) @marked
unset multiplot
