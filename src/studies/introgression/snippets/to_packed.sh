# convertf drops sites on chromosomes that humans lack, so it is shown them all on one.
awk '!/^ *(#|$)/ { print $1, 1, 0, ++sites, "A", "G" }' genotypes.snp >one.snp
cat >pack.par <<END
genotypename: genotypes.geno
snpname: one.snp
indivname: genotypes.ind
outputformat: PACKEDANCESTRYMAP
genotypeoutname: packed.geno
snpoutname: packed.snp
indivoutname: packed.ind
END
convertf -p pack.par && cp genotypes.snp packed.snp
