cat >pack.par <<END
genotypename: genotypes.geno
snpname: genotypes.snp
indivname: genotypes.ind
outputformat: PACKEDANCESTRYMAP
genotypeoutname: packed.geno
snpoutname: packed.snp
indivoutname: packed.ind
END
convertf -p pack.par
